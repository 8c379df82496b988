#include "core/rules/random_policy.hpp"

#include "core/rules/plays.hpp"
#include "core/rules/recorder.hpp"
#include "core/rules/seats.hpp"

namespace cardtree::rules {
namespace {

/// Lists the cards that the hero can play at the start of the list store, and counts them.
[[gnu::noinline]] Value list_playable(Interpreter& interpreter, Unit hero) {
  const State& state = interpreter.state;
  interpreter.begin_command();
  List playable = interpreter.allocate(state.cards.count(), interpreter.program->setup.where());
  playable.count = 0;
  for_each_card_at_hand(*interpreter.program, state, hero, [&](Card card) {
    if (obstacle_to(interpreter, card) == Obstacle::none) {
      interpreter.item(playable, playable.count++) = card;
    }
  });
  return playable.count;
}

/// The fast path of that, for when only costs matter. -1 if a modifier or a condition has a say.
[[gnu::always_inline]] inline Value list_affordable(Interpreter& interpreter, Unit hero) {
  const Program& program = *interpreter.program;
  State& state = interpreter.state;
  if (((program.cost_rules | program.target_rules) & state.present) != 0 ||
      !program.has_plain_plays || interpreter.lists_room <= state.cards.count()) {
    return -1;
  }
  const std::int32_t* funds = &state.unit(hero, 0);
  const CardPrice* prices = program.prices.data();
  const CardPlace* places = state.cards.data();
  std::int32_t* next = interpreter.lists.data();
  for (const Value zone : program.playable_zones) {
    const Value pile = state.pile(hero, zone);
    if (state.piles.size(pile) == 0) {
      continue;
    }
    for (const Card card : state.piles[pile]) {
      const CardPrice& price = prices[places[card].def];
      if (price.least_funds <= funds[price.resource_slot]) {
        if (!price.plain) {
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
  if (!interpreter.program->has_plain_plays) [[unlikely]] {
    const Unit target = random_unit(interpreter.state, targets_of(interpreter, card), policy);
    return {Order::Kind::play,
            hero,
            card,
            target,
            0,
            complete_at_random(interpreter, card, {}, policy)};
  }
  return {Order::Kind::play, hero, card,
          random_unit(interpreter.state, targets_of(interpreter, card), policy)};
}

Order pick_way(const RunState& run, Unit hero, Generator& policy) {
  const auto ways = static_cast<unsigned>(run.stage == RunStage::map ? run.ways().size() : 1);
  return {
      .kind = Order::Kind::go, .hero = hero, .way = static_cast<std::uint16_t>(policy.below(ways))};
}

Unit carry_out_for(Interpreter& interpreter, const Order& order, TreeReader* reader) {
  interpreter.answers_used = 0;
  return reader == nullptr ? carry_out(interpreter, order)
                           : carry_out_recorded(interpreter, order, *reader);
}

/// False if it stopped at a limit.
template <bool IsRecorded>
[[gnu::noinline]] bool play_battle(Interpreter& interpreter, Generator& policy,
                                   const PlayoutLimits& limits, TreeReader* reader) {
  // The flag is read at each `end`, and after this many plays.
  constexpr int kPlaysBetweenLooks = 16;
  const State& state = interpreter.state;
  const auto is_stopped = [&] {
    return limits.stop != nullptr && limits.stop->load(std::memory_order_relaxed);
  };
  const int last_turn = limits.last_turn;
  int next_look = 0;
  int turn_of_ends = 0;
  int ends = 0;
  for (Unit hero = first_to_act(state); hero != kNoUnit;) {
    if (state.cards_played >= next_look || state.turn > last_turn) [[unlikely]] {
      if (state.cards_played >= limits.most_plays || state.turn > last_turn || is_stopped()) {
        return false;
      }
      next_look = std::min(limits.most_plays, state.cards_played + kPlaysBetweenLooks);
    }
    const Order order = pick_order(interpreter, hero, policy);
    if (order.kind == Order::Kind::end) {
      ends = std::exchange(turn_of_ends, state.turn) == state.turn ? ends + 1 : 1;
      if (state.turn == last_turn || ends > limits.most_ends || is_stopped()) {
        return false;
      }
    }
    hero = carry_out_for(interpreter, order, IsRecorded ? reader : nullptr);
  }
  return true;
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

List playable_cards(Interpreter& interpreter, Unit seat) {
  const Value count = list_affordable(interpreter, seat);
  return {0, count >= 0 ? count : list_playable(interpreter, seat)};
}

Order random_order(Interpreter& interpreter, Unit hero, Generator& policy) {
  return interpreter.state.in_battle() ? pick_order(interpreter, hero, policy)
                                       : pick_way(*interpreter.state.run, hero, policy);
}

void play_at_random(Interpreter& interpreter, Generator& policy, PlayoutLimits limits,
                    TreeReader* reader) {
  const State& state = interpreter.state;
  interpreter.recover();
  interpreter.answers = {};
  interpreter.resampled.reset();
  interpreter.policy = &policy;
  while (state.outcome == Outcome::ongoing) {
    if (state.in_battle()) {
      const auto play = reader != nullptr ? play_battle<true> : play_battle<false>;
      if (!play(interpreter, policy, limits, reader)) {
        return;
      }
    } else if (state.run->battles_begun < limits.most_battles) {
      carry_out_for(interpreter, pick_way(*state.run, first_to_act(state), policy), reader);
    } else {
      return;
    }
  }
}

}  // namespace cardtree::rules
