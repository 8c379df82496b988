#include "core/rules/plays.hpp"

#include "core/rules/actions.hpp"
#include "core/rules/changes.hpp"
#include "core/rules/effects.hpp"
#include "core/rules/modifiers.hpp"
#include "core/rules/reactions.hpp"
#include "core/rules/shortcuts.hpp"
#include "core/rules/verbs.hpp"

namespace cardtree::rules {
namespace {

const CardDef& def_of(const Machine& machine, Card card) {
  return machine.program->cards[machine.state.cards[card].def];
}

/// The target, if the card takes one and may be aimed there; else a random one that it may.
Unit fitting_target(Machine& machine, Card card, Unit wanted) {
  const Mask allowed = targets_of(machine, card);
  if (allowed == 0 || has_bit(allowed, wanted)) {
    return allowed == 0 ? 0 : wanted;
  }
  Generator& dice = machine.dice(machine.state.cards[card].owner);
  return nth_unit(machine.state, allowed,
                  dice.below(static_cast<unsigned>(std::popcount(allowed))));
}

/// Keeps a copy of the state for the amounts of a `fixed` cast, for as long as it lives.
class Freeze {
 public:
  Freeze(Machine& machine, Frame& frame) : machine_(machine) {
    if (machine.frozen_used == machine.frozen.size()) {
      machine.frozen.push_back(std::make_unique<State>());
    }
    frame.frozen = machine.frozen[machine.frozen_used++].get();
    *frame.frozen = machine.state;
    frame.pace = kWatched;
  }
  Freeze(const Freeze&) = delete;
  Freeze& operator=(const Freeze&) = delete;
  ~Freeze() { --machine_.frozen_used; }

 private:
  Machine& machine_;
};

[[gnu::noinline]] void run_frozen(Machine& machine, const Body& body, Frame& frame) {
  const Freeze freeze{machine, frame};
  run(body, frame);
  frame.frozen = nullptr;
}

[[gnu::always_inline]] inline void run_cast(Machine& machine, const Body& body, bool fixed,
                                            Frame& frame) {
  if (fixed) [[unlikely]] {
    run_frozen(machine, body, frame);
  } else {
    clear_locals(body, frame);
    run_steps(body.effects, frame, frame.pace);
  }
}

[[gnu::noinline]] void cast_parts(Machine& machine, Card card, Frame& frame) {
  const State& state = machine.state;
  for (Value place = 0, end = state.joints.count(); place < end; ++place) {
    if (state.joints[place].card == card) {
      const CardDef& part = machine.program->cards[state.joints[place].def];
      machine.spend_steps(end, part.definition->where);
      run_cast(machine, part.body, part.fixed, frame);
    }
  }
}

[[gnu::always_inline]] inline void begin_cast(Frame& frame, Machine& machine, Unit source,
                                              Unit target, Card card, Value x) {
  machine.prepare(frame, (bit(source) & ~Mask{1}) | (card == 0 ? kEnding : 0));
  frame[kSource] = source;
  frame[kTarget] = target;
  frame[kVia] = card;
  frame[kOwner] = card != 0 ? machine.state.cards[card].owner : source;
  frame[kSelf] = card;
  frame[kAmount] = x;
}

[[gnu::always_inline]] inline void cast_card(Machine& machine, Unit source, Unit target, Card card,
                                             Value x) {
  const CardDef& def = def_of(machine, card);
  const Nesting nesting{machine, &def.definition->body};
  Frame frame;
  begin_cast(frame, machine, source, target, card, x);
  run_cast(machine, def.body, def.fixed, frame);
  if (!machine.state.joints.empty()) [[unlikely]] {
    cast_parts(machine, card, frame);
  }
}

/// Performs `cast` or `finish_card` for a play, as an event.
[[gnu::noinline]] void perform_for_play(Machine& machine, const Action& action, const Event& play) {
  const bool is_cast = &action == machine.program->known.cast;
  Frame engine;
  machine.prepare(engine, 0);
  Event event = event_for(action, play[kSource], is_cast ? play[kTarget] : 0);
  event[kFirstParam] = play[kFirstParam];
  event[kCastX] = is_cast ? play[kPlayX] : 0;
  perform(machine, event, engine);
}

[[gnu::always_inline]] inline void pay_and_announce(Machine& machine, Event& play) {
  auto [card, free, paid, x] = slots_of<4>(play);
  const Program& program = *machine.program;
  State& state = machine.state;
  const CardDef& def = def_of(machine, card);
  const Unit owner = state.cards[card].owner;
  const bool is_plain =
      def.cost == nullptr && !def.spends_all && (program.cost_gate & state.present) == 0;
  const Value cost = is_plain ? def.base_cost : cost_of(machine, state, card);
  const Value funds = state.unit(owner, def.resource_slot);
  paid = free != 0 ? 0 : std::min(cost, std::max<Value>(funds, 0));
  x = def.spends_all ? cost : 0;
  move_card(machine, card, owner, program.known.in_play);
  set_unit_variable(machine, program.variables[def.resource], owner, funds - paid);
  if (def.cooldown > 0) [[unlikely]] {
    set_variable(machine, program.variables[def.ready_turn], card,
                 Value{state.turn} + def.cooldown);
  }
  if (play.action->remembered) [[unlikely]] {
    remember(machine, play);
  }
  react(machine, play);
}

template <Pace Speed>
[[gnu::noinline]] void resolve_at(Machine& machine, Event& play) {
  auto [card, free, paid, x] = slots_of<4>(play);
  const Landmarks& known = machine.program->known;
  const Value queue = machine.deferred.count();
  pay_and_announce(machine, play);
  const Value ahead_of_finish = machine.deferred.count();
  if (Speed == kWatched || !known.cast->can_go_unheard || (Speed == kRecorded && x != 0)) {
    perform_for_play(machine, *known.cast, play);
  } else {
    machine.spend_action(nullptr);
    if constexpr (Speed == kRecorded) {
      machine.recorder->open(*known.cast, nullptr, play[kSource], play[kTarget], card);
    }
    cast_card(machine, play[kSource], play[kTarget], card, x);
    if constexpr (Speed == kRecorded) {
      machine.recorder->close();
    }
  }
  if (queue < ahead_of_finish) {
    run_deferred(machine, queue, ahead_of_finish);
  }
  // Whatever has happened, a card still in play reaches a pile.
  if (machine.state.cards[card].zone == known.in_play) {
    if (Speed == kWatched || !known.finish_card->can_go_unheard) {
      perform_for_play(machine, *known.finish_card, play);
    } else {
      run_unheard<Speed>(machine, *known.finish_card, nullptr, 0, {play[kSource]}, card);
    }
  }
  if (queue < machine.deferred.count()) {
    drain_deferred(machine, ahead_of_finish, queue);
  }
}

}  // namespace

Mask fitting_targets(Machine& machine, Card card, Mask units) {
  const Unit owner = machine.state.cards[card].owner;
  const Expr* condition = def_of(machine, card).target_if;
  units = targetable_among(machine, units, owner, card);
  Frame frame;
  machine.prepare(frame, 0);
  for (Mask left = condition != nullptr ? units : 0; left != 0; left &= left - 1) {
    speak_as(frame, owner, card, lowest_bit(left));
    if (evaluate(*condition, frame) == 0) {
      units &= ~bit(lowest_bit(left));
    }
  }
  return units;
}

Unit nth_unit(const State& state, Mask units, Value place) {
  if ((units & (units - 1)) == 0) {
    return units == 0 ? 0 : lowest_bit(units);
  }
  for (const Row& row : state.rows) {
    for (const Unit unit : row.all()) {
      if (has_bit(units, unit) && place-- == 0) {
        return unit;
      }
    }
  }
  return 0;
}

Obstacle obstacle_to(Machine& machine, Card card) {
  const State& state = machine.state;
  const CardDef& def = def_of(machine, card);
  if (!is_permitted(machine, state, card)) {
    return Obstacle::forbidden;
  }
  if (def.cooldown > 0 &&
      state.turn < state.cell(machine.program->variables[def.ready_turn], card)) {
    return Obstacle::cooling_down;
  }
  if (!def.spends_all &&
      cost_of(machine, state, card) > state.unit(state.cards[card].owner, def.resource_slot)) {
    return Obstacle::too_costly;
  }
  const bool lacks_target = def.target != CardDef::Target::none && targets_of(machine, card) == 0;
  return lacks_target ? Obstacle::no_target : Obstacle::none;
}

void announce_play(Machine& machine, Event& play) { pay_and_announce(machine, play); }

void resolve_play(Machine& machine, Event& play) {
  if (machine.pace == kUnwatched) {
    resolve_at<kUnwatched>(machine, play);
  } else {
    machine.pace == kRecorded ? resolve_at<kRecorded>(machine, play)
                              : resolve_at<kWatched>(machine, play);
  }
}

void play_card(Machine& machine, Event& event, const Frame& /*caller*/) {
  if (event.call != nullptr) {
    event[kTarget] = fitting_target(machine, event[kFirstParam], event[kTarget]);
  }
  resolve_play(machine, event);
}

void enter_cast(Frame& frame, Machine& machine, const Event& cast) {
  begin_cast(frame, machine, cast[kSource], cast[kTarget], cast[kFirstParam], cast[kCastX]);
}

void cast_move(Machine& machine, Unit unit, Unit target, Value name) {
  const Move* move = machine.program->units[machine.state.unit(unit, kUnitDef)].find_move(name);
  if (move != nullptr) {
    const Nesting nesting{machine, nullptr};
    Frame frame;
    begin_cast(frame, machine, unit, target, 0, 0);
    run_cast(machine, move->body, move->fixed, frame);
  }
}

void cast(Machine& machine, Event& event, const Frame& /*caller*/) {
  auto [card, x, move] = slots_of<3>(event);
  if (card == 0) {
    cast_move(machine, event[kSource], event[kTarget], move);
    return;
  }
  if (event.call != nullptr) {
    event[kTarget] = fitting_target(machine, card, event[kTarget]);
  }
  cast_card(machine, event[kSource], event[kTarget], card, x);
}

}  // namespace cardtree::rules
