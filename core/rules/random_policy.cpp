#include "core/rules/random_policy.hpp"

#include "core/rules/plays.hpp"
#include "core/rules/recorder.hpp"

namespace cardtree::rules {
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
  if (((program.cost_gate | program.aim_gate) & state.present) != 0 ||
      machine.lists_room <= state.cards.count()) {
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

[[gnu::always_inline]] inline Order pick_order(Machine& machine, Unit hero, Generator& policy) {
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

}  // namespace

[[gnu::noinline]] Unit carry_out_recorded(Machine& machine, const Order& order,
                                          TreeReader& reader) {
  Recorder recorder{machine, reader.tree, Detail::tree, order.hero};
  const Unit next = carry_out(machine, order);
  recorder.finish();
  reader.read(reader.tree);
  return next;
}

Order random_order(Machine& machine, Unit hero, Generator& policy) {
  return pick_order(machine, hero, policy);
}

void play_at_random(Machine& machine, Generator& policy, Horizon horizon, TreeReader* reader) {
  const State& state = machine.state;
  machine.recover();
  machine.answers = {};
  machine.resampled.reset();
  machine.policy = &policy;
  Unit hero = state.outcome == Outcome::ongoing ? first_to_act(state) : 0;
  while (hero != 0 && state.turn <= horizon.last_turn && state.cards_played < horizon.most_plays) {
    const Order order = pick_order(machine, hero, policy);
    if (order.kind == Order::Kind::end && state.turn == horizon.last_turn) {
      break;
    }
    machine.answers_used = 0;
    hero =
        reader == nullptr ? carry_out(machine, order) : carry_out_recorded(machine, order, *reader);
  }
}

}  // namespace cardtree::rules
