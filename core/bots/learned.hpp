#pragma once

#include <utility>

#include "cardtree/battle.hpp"
#include "core/battle/playout.hpp"
#include "core/bots/decider.hpp"
#include "core/bots/policy.hpp"

namespace cardtree::bots {

/// Takes the option that a policy scores highest. It has no dice.
class LearnedPlayer : public Decider {
 public:
  /// Both must outlive it.
  LearnedPlayer(const Policy& policy, const rules::Program& program)
      : Decider(program), policy_(&policy) {}

  /// Its command for a seat that can act.
  Command command(const Battle& battle, int seat);
  /// As `restart` and `play_out` do for the random bot. False after a fault.
  bool play(Battle& battle, std::uint64_t seed, TreeReader* reader, EarlyStop stop);
  /// The same from where the battle stands.
  bool play_on(Battle& battle, EarlyStop stop);

 protected:
  void begin_decision(rules::Unit seat) override;
  std::size_t pick(const Options& options) override;

  [[nodiscard]] const Policy& policy() const { return *policy_; }
  /// The policy's scores of the options of the last call of `LearnedPlayer::pick`.
  [[nodiscard]] std::span<const float> scores() const { return scores_; }
  /// What the policy expects from the situation that it looks at.
  float foreseen_worth();

 private:
  void play_orders(TreeReader* reader, EarlyStop stop);

  const Policy* policy_;
  Terms terms_;
  Row hidden_;
  bool has_hidden_ = false;
  std::vector<float> scores_;
};

/// Runs the command that waits on a choice, if there is one, to its end. The interpreter's chooser
/// answers. Throws a Fault.
void finish_waiting(Battle& battle);
/// Carries out an order whose choices the interpreter's chooser answers. Throws a Fault.
void carry_out_at_once(rules::Interpreter& interpreter, const rules::Order& order,
                       TreeReader* reader = nullptr);

/// Tells when a battle has reached a cap, just where `Bot::next` gives up.
class Caps {
 public:
  bool forbid(const rules::State& state, const rules::Order& order) {
    if (order.kind == rules::Order::Kind::go) {
      ends_ = 0;
      return false;
    }
    if (order.kind == rules::Order::Kind::end) {
      ends_ = std::exchange(turn_, state.turn) == state.turn ? ends_ + 1 : 1;
      if (state.turn == kTurnCap || ends_ > kEndCap) {
        return true;
      }
    }
    return state.turn > kTurnCap || state.cards_played >= kPlayCap;
  }

 private:
  int turn_ = 0;
  int ends_ = 0;
};

}  // namespace cardtree::bots
