#include "app/net/client/headless.hpp"

#include <fmt/core.h>

#include "app/net/protocol/turns.hpp"
#include "core/bots/policies.hpp"

namespace cardtree::net {
namespace {

class Runner {
 public:
  Runner(RemoteTable& table, Errand errand) : table_(&table), errand_(std::move(errand)) {}

  Result<void> run() {
    while (!error_) {
      std::optional<Table::News> news = table_->poll();
      if (!news) {
        if (table_->has_ended() || is_done()) {
          break;
        }
        act();
        news = table_->wait();
      }
      if (news) {
        hear(*news);
      }
    }
    if (const auto& failure = table_->failure() ? table_->failure() : error_) {
      return *failure;
    }
    return {};
  }

 private:
  [[nodiscard]] bool is_scripted() const { return given_ < errand_.script.size(); }

  [[nodiscard]] bool is_done() const {
    return !is_scripted() &&
           (errand_.bot ? bots::is_past_the_caps(table_->seen()) : !errand_.script.empty());
  }

  void act() {
    const Mirror& mirror = table_->mirror();
    const std::optional<int> seat = mirror.seat();
    if (!seat || !mirror.is_current() || mirror.awaits_answer() || !can_act(mirror.seen(), *seat)) {
      return;
    }
    asked_at_ = mirror.step();
    if (is_scripted()) {
      Command command = errand_.script[given_];
      command.hero = command.hero == 0 ? *seat : command.hero;
      table_->request(command);
    } else if (refused_at_ == asked_at_) {
      table_->request({.kind = Command::Kind::end, .hero = *seat});
    } else if (errand_.bot) {
      table_->request(errand_.bot->decide(mirror.seen(), *seat));
    }
  }

  void hear(const Table::News& news) {
    if (const auto* played = std::get_if<Table::Played>(&news)) {
      given_ += played->requested && is_scripted() ? 1U : 0U;
    } else if (const auto* refused = std::get_if<Table::Refused>(&news)) {
      hear_refusal(*refused);
    }
  }

  void hear_refusal(const Table::Refused& refused) {
    const bool overtaken = table_->mirror().step() != asked_at_ || table_->has_ended();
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

  RemoteTable* table_;
  Errand errand_;
  std::size_t given_ = 0;
  Step asked_at_ = 0;
  std::optional<Step> refused_at_;
  std::optional<Diagnostic> error_;
};

}  // namespace

Result<void> run_errand(RemoteTable& table, Errand errand) {
  return Runner{table, std::move(errand)}.run();
}

}  // namespace cardtree::net
