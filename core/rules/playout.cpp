#include "core/rules/playout.hpp"

#include "core/rules/choices.hpp"
#include "core/rules/legality.hpp"
#include "core/rules/plays.hpp"
#include "core/rules/recorder.hpp"
#include "core/rules/setup.hpp"

namespace cardtree {
namespace rules {
namespace {

/// Lists the cards that the hero can play at the start of the list store, and counts them.
[[gnu::noinline]] Value list_playable(Machine& machine, Unit hero) {
  const State& state = machine.state;
  machine.begin_command();
  List playable = machine.allocate(state.cards.count(), machine.program->setup.where());
  playable.count = 0;
  for (const Value zone : machine.program->playable_zones) {
    for (const Piles::Item card : state.piles[state.pile(hero, zone)]) {
      if (obstacle_to(machine, card) == Obstacle::none) {
        machine.item(playable, playable.count++) = card;
      }
    }
  }
  return playable.count;
}

/// The same while no modifier or condition has a say; -1 if one has.
[[gnu::always_inline]] inline Value list_affordable(Machine& machine, Unit hero) {
  const Program& program = *machine.program;
  State& state = machine.state;
  if ((program.cost_gate & state.present) != 0 || machine.lists_room <= state.cards.count()) {
    return -1;
  }
  const std::int32_t* funds = &state.unit(hero, 0);
  const CardDef* defs = program.cards.data();
  const CardPlace* places = state.cards.data();
  std::int32_t* next = machine.lists.data();
  for (const Value zone : program.playable_zones) {
    for (const Piles::Item card : state.piles[state.pile(hero, zone)]) {
      const CardDef& def = defs[places[card].def];
      if (def.least_funds <= funds[def.resource_slot]) {
        if (!def.plain) {
          return -1;
        }
        *next++ = card;
      }
    }
  }
  return next - machine.lists.data();
}

/// A playable card and a target for it, each picked evenly; else the end of the turn.
[[gnu::always_inline]] inline Order random_order(Machine& machine, Unit hero, Generator& policy) {
  Value count = list_affordable(machine, hero);
  if (count < 0) {
    count = list_playable(machine, hero);
  }
  if (count == 0) {
    return {Order::Kind::end, hero};
  }
  const Card card = machine.lists[policy.below(static_cast<unsigned>(count))];
  const Mask targets = targets_of(machine, card);
  const bool has_choice = (targets & (targets - 1)) != 0;
  return {Order::Kind::play, hero, card,
          nth_unit(machine.state, targets, has_choice ? policy.below(std::popcount(targets)) : 0)};
}

[[gnu::noinline]] Unit carry_out_recorded(Machine& machine, const Order& order, ActionTree& tree) {
  Recorder recorder{machine, tree, Detail::tree, order.hero};
  const Unit next = carry_out(machine, order);
  recorder.finish();
  return next;
}

void play_to_the_end(Match& match, Generator& policy, int last_turn, ActionTree* tree) {
  Machine& machine = match.machine;
  const State& state = machine.state;
  if (match.waiting) {
    match.finish_waiting(policy);
  }
  machine.recover();
  machine.answers = {};
  machine.resampled.reset();
  machine.policy = &policy;
  Unit hero = state.outcome == Outcome::ongoing ? first_to_act(state) : 0;
  while (hero != 0 && state.turn <= last_turn && state.cards_played < kPlayCap) {
    const Order order = random_order(machine, hero, policy);
    if (order.kind == Order::Kind::end && state.turn == last_turn) {
      break;
    }
    machine.answers_used = 0;
    hero = tree == nullptr ? carry_out(machine, order) : carry_out_recorded(machine, order, *tree);
  }
}

}  // namespace
}  // namespace rules

Standing standing(const Battle& battle) {
  const rules::State& state = battle.match().state();
  Standing now{state.outcome, state.turn, state.cards_played};
  for (rules::Unit unit = 1; unit < state.unit_count; ++unit) {
    if (rules::has_bit(state.seats, unit)) {
      now.hero_hp += state.unit(unit, rules::kHp);
      now.hero_max_hp += state.unit(unit, rules::kMaxHp);
      now.hero_block += state.unit(unit, rules::kBlock);
    } else if (state.is_enemy(unit) && state.unit(unit, rules::kGone) == 0) {
      now.enemy_hp += state.unit(unit, rules::kHp);
      now.enemy_max_hp += state.unit(unit, rules::kMaxHp);
    }
  }
  return now;
}

Command random_command(const Battle& battle, int hero, Generator& policy) {
  rules::Match& match = battle.match();
  if (const Choice* choice = battle.choice()) {
    Command answer{Command::Kind::choose, hero};
    answer.picks.resize(choice->options.size());
    answer.picks.resize(rules::pick_at_random(answer.picks, choice->min, choice->max, policy));
    return answer;
  }
  try {
    const rules::Order order = rules::random_order(match.reader(), hero + 1, policy);
    return order.kind == rules::Order::Kind::play
               ? rules::play_command(match, order.card, order.target)
               : Command{Command::Kind::end, hero};
  } catch (const rules::Fault&) {
    // A card's cost or condition is at fault; playing that card reports it.
    const std::vector<Command> commands = rules::legal_commands(match, hero);
    const auto faulty = std::ranges::find_if(
        commands, [&](const Command& command) { return !rules::check_command(match, command); });
    return faulty != commands.end() ? *faulty : Command{Command::Kind::end, hero};
  }
}

Result<void> play_out(Battle& battle, Generator& policy, int last_turn, ActionTree* tree) {
  rules::Match& match = battle.match();
  if (match.waiting && !match.waiting->resumable) {
    return Diagnostic{"a battle read from a seen state cannot answer a choice"};
  }
  try {
    rules::play_to_the_end(match, policy, last_turn, tree);
  } catch (const rules::Fault& fault) {
    return fault.diagnostic;
  }
  return {};
}

Result<void> restart(Battle& battle, std::uint64_t seed) {
  rules::Match& match = battle.match();
  rules::Machine& machine = match.machine;
  match.waiting.reset();
  machine.answers = {};
  machine.resampled.reset();
  machine.policy = nullptr;
  try {
    rules::populate(machine, seed);
    rules::carry_out(machine, {});
  } catch (const rules::Fault& fault) {
    return fault.diagnostic;
  } catch (const rules::Pause&) {
    // The start asks something, so it needs the copy that was saved by not making one.
    ActionTree unused;
    rules::populate(machine, seed);
    return match.begin({}, Detail::none, unused);
  }
  return {};
}

std::size_t state_bytes(const Battle& battle) {
  const rules::Match& match = battle.match();
  return match.state().bytes() + (match.waiting ? match.before.bytes() : 0);
}

}  // namespace cardtree
