#include "core/rules/random_policy.hpp"

#include "core/rules/plays.hpp"
#include "core/rules/recorder.hpp"
#include "core/rules/seats.hpp"

namespace cardtree::rules {
namespace {

/// Lists the cards that the hero can play at the start of the list store, and counts them.
[[gnu::noinline]] Value list_playable(Interpreter& interpreter, Unit hero) {
  const Program& program = *interpreter.program;
  const State& state = interpreter.state;
  interpreter.begin_command();
  List playable = interpreter.allocate(state.cards.count(), program.setup.where());
  playable.count = 0;
  const bool has_marks = !program.price_marks.empty();
  for_each_card_at_hand(program, state, hero, [&](Card card) __attribute__((always_inline)) {
    const CardDef::Fast& fast = program.cards[state.cards[card].def].fast;
    const bool is_plain = (fast.play_rules & state.present) == 0 &&
                          !(has_marks && has_price_mark(program, state, card));
    if (is_plain ? fast.least_funds <= state.unit(hero, fast.funds_slot)
                 : obstacle_to(interpreter, card) == Obstacle::none) {
      interpreter.item(playable, playable.count++) = card;
    }
  });
  return playable.count;
}

/// The same, in a tighter loop for as long as only plain costs matter.
[[gnu::always_inline]] inline Value list_affordable(Interpreter& interpreter, Unit hero) {
  const Program& program = *interpreter.program;
  State& state = interpreter.state;
  if (!program.has_plain_prices || interpreter.lists_room <= state.cards.count()) [[unlikely]] {
    return list_playable(interpreter, hero);
  }
  const std::int32_t* funds = &state.unit(hero, 0);
  const CardDef* defs = program.cards.data();
  const CardPlace* places = state.cards.data();
  const Mask present = state.present;
  const Value piles = state.pile(hero, 0);
  std::int32_t* const first = interpreter.lists.data();
  std::int32_t* next = first;
  for (const Value zone : program.playable_zones) {
    if (state.piles.size(piles + zone) == 0) {
      continue;
    }
    for (const Card card : state.piles[piles + zone]) {
      const CardDef::Fast& fast = defs[places[card].def].fast;
      if ((fast.play_rules & present) != 0) [[unlikely]] {
        return list_playable(interpreter, hero);
      }
      if (fast.least_funds <= funds[fast.funds_slot]) {
        *next++ = card;
      }
    }
  }
  return next - first;
}

/// None if the hero can play no card.
[[gnu::always_inline]] inline Card pick_card(Interpreter& interpreter, Unit hero,
                                             Generator& policy) {
  const Value count = list_affordable(interpreter, hero);
  return count == 0 ? kNoCard
                    : as_card(interpreter.lists[policy.below(static_cast<unsigned>(count))]);
}

[[gnu::noinline]] Unit pick_any_target(Interpreter& interpreter, Card card, Generator& policy) {
  return random_unit(interpreter.state, targets_of(interpreter, card), policy);
}

/// The same for a card that is the hero's own.
[[gnu::always_inline]] inline Unit pick_target(Interpreter& interpreter, Unit hero, Card card,
                                               Generator& policy) {
  const State& state = interpreter.state;
  const CardDef::Fast& fast = interpreter.program->cards[state.cards[card].def].fast;
  if (fast.never_aims) {
    return kNoUnit;
  }
  return fast.aims_at_any_enemy
             ? random_unit(state, state.enemies_of(hero).members & ~state.fallen, policy)
             : pick_any_target(interpreter, card, policy);
}

[[gnu::noinline]] Order order_for(Interpreter& interpreter, Unit hero, Card card,
                                  Generator& policy) {
  if (card == kNoCard) {
    return {Order::Kind::end, hero};
  }
  Order play{Order::Kind::play, hero, card, pick_any_target(interpreter, card, policy)};
  if (!interpreter.program->has_plain_plays) {
    play.picks = complete_at_random(interpreter, card, {}, policy);
  }
  return play;
}

/// `carry_out` for a plain play of the card, with no Order made.
template <Mode InMode>
[[gnu::always_inline]] inline Unit play_at_once(Interpreter& interpreter, Unit hero, Card card,
                                                Generator& policy) {
  const State& state = interpreter.state;
  const Unit target = pick_target(interpreter, hero, card, policy);
  interpreter.begin_command();
  ++interpreter.state.cards_played;
  play_quietly<InMode>(interpreter, hero, card, target);
  const Unit next = (state.fallen & kEnding) == 0 ? first_to_act(state) : kNoUnit;
  return next != kNoUnit ? next : finish_order<InMode>(interpreter);
}

Order pick_way(const RunState& run, Unit hero, Generator& policy) {
  const auto ways = static_cast<unsigned>(run.stage == RunStage::map ? run.ways().size() : 1);
  return {
      .kind = Order::Kind::go, .hero = hero, .way = static_cast<std::uint16_t>(policy.below(ways))};
}

Unit carry_out_for(Interpreter& interpreter, const Order& order, TreeReader* reader) {
  interpreter.answers_used = 0;
  return reader == nullptr ? carry_out_in<Mode::unrecorded>(interpreter, order)
                           : carry_out_recorded(interpreter, order, *reader);
}

/// False if it stopped at a limit.
template <Mode InMode>
[[gnu::noinline]] bool play_battle(Interpreter& interpreter, Generator& policy,
                                   const PlayoutLimits& limits, TreeReader* reader) {
  // The flag is read at each `end`, and after this many plays.
  constexpr int kPlaysBetweenLooks = 16;
  const State& state = interpreter.state;
  const auto is_stopped = [&] {
    return limits.stop != nullptr && limits.stop->load(std::memory_order_relaxed);
  };
  const int last_turn = limits.last_turn;
  const Program& program = *interpreter.program;
  const Mask slow_plays = program.has_plain_plays && program.has_plain_rounds
                              ? program.built_ins.play_card->heard_before
                              : kAlwaysPresent;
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
    const Card card = pick_card(interpreter, hero, policy);
    interpreter.answers_used = 0;
    if constexpr (InMode == Mode::recorded) {
      interpreter.recorder->begin(hero);
    }
    if (card == kNoCard) {
      ends = std::exchange(turn_of_ends, state.turn) == state.turn ? ends + 1 : 1;
      if (state.turn == last_turn || ends > limits.most_ends || is_stopped()) {
        return false;
      }
      hero = carry_out_in<InMode>(interpreter, {Order::Kind::end, hero});
    } else if (((slow_plays & state.present) | interpreter.unsettled) == 0) {
      hero = play_at_once<InMode>(interpreter, hero, card, policy);
    } else {
      hero = carry_out_in<InMode>(interpreter, order_for(interpreter, hero, card, policy));
    }
    if constexpr (InMode == Mode::recorded) {
      interpreter.recorder->finish_plainly();
      reader->read(reader->tree);
    }
  }
  return true;
}

bool record_battle(Interpreter& interpreter, Generator& policy, const PlayoutLimits& limits,
                   TreeReader& reader) {
  Recorder recorder{interpreter, reader.tree, Detail::tree, kNoUnit};
  return play_battle<Mode::recorded>(interpreter, policy, limits, &reader);
}

}  // namespace

[[gnu::noinline]] Unit carry_out_recorded(Interpreter& interpreter, const Order& order,
                                          TreeReader& reader) {
  Recorder recorder{interpreter, reader.tree, Detail::tree, order.hero};
  const Unit next = carry_out_in<Mode::recorded>(interpreter, order);
  recorder.finish();
  if (!interpreter.is_paused) {
    reader.read(reader.tree);
  }
  return next;
}

List playable_cards(Interpreter& interpreter, Unit seat) {
  return {0, list_affordable(interpreter, seat)};
}

Order random_order(Interpreter& interpreter, Unit hero, Generator& policy) {
  return interpreter.state.in_battle()
             ? order_for(interpreter, hero, pick_card(interpreter, hero, policy), policy)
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
      if (!(reader != nullptr
                ? record_battle(interpreter, policy, limits, *reader)
                : play_battle<Mode::unrecorded>(interpreter, policy, limits, nullptr))) {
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
