#include "core/sim/combos.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/battle/match.hpp"
#include "core/battle/playout.hpp"
#include "core/rules/seats.hpp"

namespace cardtree::sim {
namespace {

/// A loop counts as endless if it lasts this many plays, and uses nothing up in the second half.
constexpr int kPlaysOfALoop = 200;
/// Or if it overflows a number after this many.
constexpr int kPlaysBeforeAFault = 20;
constexpr std::size_t kCommandsShown = 30;
constexpr int kLoopsTriedInATurn = 4;

/// So that a loop which deals damage does not end with the battle.
void fortify_foes(Battle& battle, int seat) {
  constexpr std::int32_t kPlenty = 1'000'000'000;
  rules::State& state = battle.match().interpreter.state;
  const rules::Mask foes = state.enemies_of(rules::seat_unit(state, seat)).members;
  for (const rules::Unit foe : rules::UnitsIn{foes & ~state.fallen}) {
    for (const rules::Slot slot : {rules::kHp, rules::kMaxHp, rules::kBaseMaxHp}) {
      state.unit(foe, slot) = kPlenty;
    }
  }
}

/// The seat's HP, resources and statuses.
std::vector<rules::Value> stocks_of(const Battle& battle, int seat) {
  const rules::State& state = battle.match().state();
  const rules::Unit unit = rules::seat_unit(state, seat);
  const Standing now = standing(battle);
  std::vector<rules::Value> stocks{state.is_enemy(unit) ? now.enemy_hp : now.hero_hp};
  for (const rules::CardDef& card : battle.match().program().cards) {
    stocks.push_back(state.unit(unit, card.resource_slot));
  }
  return stocks;
}

bool is_running_out(const std::vector<rules::Value>& earlier,
                    const std::vector<rules::Value>& later) {
  // A loop may rise and fall by this much on its way round.
  constexpr rules::Value kSwing = 9;
  return !std::ranges::equal(earlier, later, [](rules::Value before, rules::Value after) {
    return after >= before - kSwing;
  });
}

/// The first card of the loop from `place` on that can be played, at the same targets if it can.
std::optional<Command> next_in_loop(const Battle& battle, const std::vector<Command>& loop,
                                    std::size_t& place) {
  const std::vector<Command> legal = battle.legal_commands(loop.front().hero);
  for (std::size_t tried = 0; tried < loop.size(); ++tried) {
    const Command& wanted = loop[place++ % loop.size()];
    std::optional<Command> found;
    for (const Command& command : legal) {
      if (command.card == wanted.card &&
          (!found || (command.target == wanted.target && command.targets == wanted.targets))) {
        found = command;
      }
    }
    if (found) {
      return found;
    }
  }
  return std::nullopt;
}

/// Fetches the loop's cards if they are on offer. Else it picks at random.
Command answer_in_loop(const Battle& battle, const std::vector<Command>& loop, Generator& dice) {
  const Choice& choice = *battle.choice();
  Command answer = random_command(battle, choice.hero, dice);
  const bool is_a_loss = choice.purpose.ends_with("discard") || choice.purpose.ends_with("exhaust");
  const auto suits = [&](const Choice::Option& option) {
    return option.card && is_a_loss != (std::ranges::count(loop, option.label, &Command::card) > 0);
  };
  if (const auto found = std::ranges::find_if(choice.options, suits);
      found != choice.options.end() && choice.max == 1) {
    answer.picks = {static_cast<int>(found - choice.options.begin())};
  }
  return answer;
}

}  // namespace

void ComboWatch::see(const Battle& battle, const Command& command) {
  if (std::exchange(turn_, battle.turn()) != battle.turn() || command.kind == Command::Kind::end ||
      command.kind == Command::Kind::go || first_new_card_ == 0) {
    plays_this_turn_.clear();
    tries_this_turn_ = 0;
    first_new_card_ = battle.match().state().cards.size() - 1;
  }
  if (command.kind == Command::Kind::play && command.copy && !combo_) {
    const bool is_new = static_cast<std::size_t>(*command.copy) >= first_new_card_;
    const auto earlier = std::ranges::find_if(
        plays_this_turn_.rbegin(), plays_this_turn_.rend(), [&](const Command& play) {
          return play.hero == command.hero && play.card == command.card &&
                 (is_new || play.copy == command.copy);
        });
    if (earlier != plays_this_turn_.rend() && tries_this_turn_++ < kLoopsTriedInATurn) {
      try_loop(battle, {std::prev(earlier.base()), plays_this_turn_.end()});
    }
    plays_this_turn_.push_back(command);
  }
  given_.push_back(command);
}

void ComboWatch::try_loop(const Battle& battle, const std::vector<Command>& loop) {
  const int seat = loop.front().hero;
  Battle trial = battle;
  fortify_foes(trial, seat);
  Generator dice;
  std::vector<Command> commands;
  std::map<std::string, const Definition*> cards;
  std::vector<rules::Value> halfway;
  std::size_t place = 0;
  int plays = 0;
  while (plays < kPlaysOfALoop) {
    if (trial.turn() != battle.turn() || trial.outcome() != Outcome::ongoing) {
      return;
    }
    const std::optional<Command> command = trial.choice() != nullptr
                                               ? answer_in_loop(trial, loop, dice)
                                               : next_in_loop(trial, loop, place);
    if (!command) {
      return;
    }
    if (command->copy) {
      if (++plays == kPlaysOfALoop / 2) {
        halfway = stocks_of(trial, seat);
        cards.clear();
      }
      const rules::State& state = trial.match().state();
      const Definition* card =
          trial.match().program().cards[state.cards[state.find(*command->copy)].def].definition;
      cards[card->full_id] = card;
    }
    if (!trial.apply(*command, Detail::none)) {
      break;
    }
    commands.push_back(*command);
  }
  if (plays < kPlaysBeforeAFault ||
      (!halfway.empty() && is_running_out(halfway, stocks_of(trial, seat)))) {
    return;
  }
  Combo& combo = combo_.emplace(Combo{.commands = given_});
  for (const auto& [id, card] : cards) {
    combo.cards.push_back(card);
  }
  // The real foes may fall sooner.
  trial = battle;
  commands.resize(std::min(commands.size(), kCommandsShown));
  for (const Command& command : commands) {
    if (!trial.apply(command, Detail::none)) {
      break;
    }
    combo.commands.push_back(command);
  }
}

}  // namespace cardtree::sim
