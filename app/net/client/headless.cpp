#include "app/net/client/headless.hpp"

#include <fmt/core.h>

#include "app/net/protocol/turns.hpp"
#include "core/bots/policies.hpp"

namespace cardtree::net {
namespace {

class Runner {
 public:
  Runner(RemoteSession& session, HeadlessOptions options)
      : session_(&session), options_(std::move(options)) {}

  Result<void> run() {
    while (!error_) {
      std::optional<Session::Update> updates = session_->poll();
      if (!updates) {
        if (session_->has_ended() || is_done()) {
          break;
        }
        act();
        if (has_given_up_) {
          break;
        }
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
  [[nodiscard]] bool is_scripted() const { return given_ < options_.script.size(); }

  [[nodiscard]] bool is_done() const {
    return !is_scripted() &&
           (options_.bot ? bots::is_past_the_caps(session_->seen()) : !options_.script.empty());
  }

  void act() {
    const ClientBattle& client_battle = session_->client_battle();
    const std::optional<int> seat = client_battle.seat();
    if (!seat || !client_battle.is_current() || client_battle.awaits_answer() ||
        !can_act(client_battle.seen(), *seat)) {
      return;
    }
    asked_at_ = client_battle.step();
    if (is_scripted()) {
      Command command = options_.script[given_];
      command.hero = command.hero == 0 ? *seat : command.hero;
      session_->request(command);
    } else if (refused_at_ == asked_at_) {
      request_for_bot({.kind = Command::Kind::end, .hero = *seat});
    } else if (options_.bot) {
      request_for_bot(options_.bot->decide(client_battle.for_bot(), *seat));
    }
  }

  void request_for_bot(const Command& command) {
    has_given_up_ = !streak_.admits(session_->seen(), command);
    if (!has_given_up_) {
      session_->request(command);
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
    const bool overtaken = session_->client_battle().step() != asked_at_ || session_->has_ended();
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
  HeadlessOptions options_;
  std::size_t given_ = 0;
  bots::Streak streak_;
  bool has_given_up_ = false;
  Step asked_at_ = 0;
  std::optional<Step> refused_at_;
  std::optional<Diagnostic> error_;
};

}  // namespace

Result<void> play_headless(RemoteSession& session, HeadlessOptions options) {
  return Runner{session, std::move(options)}.run();
}

}  // namespace cardtree::net
