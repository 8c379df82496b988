#include "core/rules/random_policy.hpp"

#include "core/rules/plays.hpp"
#include "core/rules/recorder.hpp"

namespace cardtree::rules {
namespace {

/// Lists the cards that the hero can play at the start of the list store, and counts them.
[[gnu::noinline]] Value list_playable(Interpreter& interpreter, Unit hero) {
  const State& state = interpreter.state;
  interpreter.begin_command();
  List playable = interpreter.allocate(state.cards.count(), interpreter.program->setup.where());
  playable.count = 0;
  for (const Value zone : interpreter.program->playable_zones) {
    for (const Card card : state.piles[state.pile(hero, zone)]) {
      if (obstacle_to(interpreter, card) == Obstacle::none) {
        interpreter.item(playable, playable.count++) = card;
      }
    }
  }
  return playable.count;
}

/// The fast path of that, for when only costs matter. -1 if a modifier or a condition has a say.
[[gnu::always_inline]] inline Value list_affordable(Interpreter& interpreter, Unit hero) {
  const Program& program = *interpreter.program;
  State& state = interpreter.state;
  if (((program.cost_rules | program.target_rules) & state.present) != 0 ||
      interpreter.lists_room <= state.cards.count()) {
    return -1;
  }
  const std::int32_t* funds = &state.unit(hero, 0);
  const CardDef* defs = program.cards.data();
  const CardPlace* places = state.cards.data();
  std::int32_t* next = interpreter.lists.data();
  for (const Value zone : program.playable_zones) {
    for (const Card card : state.piles[state.pile(hero, zone)]) {
      const CardDef& def = defs[places[card].def];
      if (def.least_funds <= funds[def.resource_slot]) {
        if (!def.plain) {
          return -1;
        }
        *next++ = card;
      }
    }
  }
  return next - interpreter.lists.data();
}

[[gnu::always_inline]] inline Order pick_order(Interpreter& interpreter, Unit hero,
                                               Generator& policy) {
  Value count = list_affordable(interpreter, hero);
  if (count < 0) {
    count = list_playable(interpreter, hero);
  }
  if (count == 0) {
    return {Order::Kind::end, hero};
  }
  const Card card = as_card(interpreter.lists[policy.below(static_cast<unsigned>(count))]);
  const Mask targets = targets_of(interpreter, card);
  const bool has_choice = has_several(targets);
  return {
      Order::Kind::play, hero, card,
      nth_unit(interpreter.state, targets, has_choice ? policy.below(std::popcount(targets)) : 0)};
}

}  // namespace

[[gnu::noinline]] Unit carry_out_recorded(Interpreter& interpreter, const Order& order,
                                          TreeReader& reader) {
  Recorder recorder{interpreter, reader.tree, Detail::tree, order.hero};
  const Unit next = carry_out(interpreter, order);
  recorder.finish();
  reader.read(reader.tree);
  return next;
}

Order random_order(Interpreter& interpreter, Unit hero, Generator& policy) {
  return pick_order(interpreter, hero, policy);
}

void play_at_random(Interpreter& interpreter, Generator& policy, PlayoutLimits limits,
                    TreeReader* reader) {
  const State& state = interpreter.state;
  interpreter.recover();
  interpreter.answers = {};
  interpreter.resampled.reset();
  interpreter.policy = &policy;
  Unit hero = state.outcome == Outcome::ongoing ? first_to_act(state) : kNoUnit;
  int turn_of_ends = 0;
  int ends = 0;
  while (hero != kNoUnit && state.turn <= limits.last_turn &&
         state.cards_played < limits.most_plays) {
    const Order order = pick_order(interpreter, hero, policy);
    if (order.kind == Order::Kind::end) {
      ends = std::exchange(turn_of_ends, state.turn) == state.turn ? ends + 1 : 1;
      if (state.turn == limits.last_turn || ends > limits.most_ends) {
        break;
      }
    }
    if (limits.stop != nullptr && limits.stop->load(std::memory_order_relaxed)) {
      break;
    }
    interpreter.answers_used = 0;
    hero = reader == nullptr ? carry_out(interpreter, order)
                             : carry_out_recorded(interpreter, order, *reader);
  }
}

}  // namespace cardtree::rules
