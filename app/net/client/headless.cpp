#include "app/net/client/headless.hpp"

#include <fmt/core.h>

#include "app/net/protocol/turns.hpp"
#include "core/bots/policies.hpp"

namespace cardtree::net {
namespace {

class Runner {
 public:
  Runner(RemoteSession& session, Errand errand) : session_(&session), errand_(std::move(errand)) {}

  Result<void> run() {
    while (!error_) {
      std::optional<Session::Update> updates = session_->poll();
      if (!updates) {
        if (session_->has_ended() || is_done()) {
          break;
        }
        act();
        updates = session_->wait();
      }
      if (updates) {
        hear(*updates);
      }
    }
    if (const auto& failure = session_->failure() ? session_->failure() : error_) {
      return *failure;
    }
    return {};
  }

 private:
  [[nodiscard]] bool is_scripted() const { return given_ < errand_.script.size(); }

  [[nodiscard]] bool is_done() const {
    return !is_scripted() &&
           (errand_.bot ? bots::is_past_the_caps(session_->seen()) : !errand_.script.empty());
  }

  void act() {
    const Mirror& mirror = session_->mirror();
    const std::optional<int> seat = mirror.seat();
    if (!seat || !mirror.is_current() || mirror.awaits_answer() || !can_act(mirror.seen(), *seat)) {
      return;
    }
    asked_at_ = mirror.step();
    if (is_scripted()) {
      Command command = errand_.script[given_];
      command.hero = command.hero == 0 ? *seat : command.hero;
      session_->request(command);
    } else if (refused_at_ == asked_at_) {
      session_->request({.kind = Command::Kind::end, .hero = *seat});
    } else if (errand_.bot) {
      session_->request(errand_.bot->decide(mirror.seen(), *seat));
    }
  }

  void hear(const Session::Update& updates) {
    if (const auto* played = std::get_if<Session::Played>(&updates)) {
      given_ += played->requested && is_scripted() ? 1U : 0U;
    } else if (const auto* refused = std::get_if<Session::Refused>(&updates)) {
      hear_refusal(*refused);
    }
  }

  void hear_refusal(const Session::Refused& refused) {
    const bool overtaken = session_->mirror().step() != asked_at_ || session_->has_ended();
    if (overtaken) {
      return;
    }
    // A bot whose play faults may still end its turn.
    if (is_scripted() || refused_at_ == asked_at_) {
      error_ = {.message = fmt::format("the server refused \"{}\": {}", to_string(refused.command),
                                       refused.reason)};
    }
    refused_at_ = asked_at_;
  }

  RemoteSession* session_;
  Errand errand_;
  std::size_t given_ = 0;
  Step asked_at_ = 0;
  std::optional<Step> refused_at_;
  std::optional<Diagnostic> error_;
};

}  // namespace

Result<void> run_errand(RemoteSession& session, Errand errand) {
  return Runner{session, std::move(errand)}.run();
}

}  // namespace cardtree::net
