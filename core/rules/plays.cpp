#include "core/rules/plays.hpp"

#include "core/rules/actions.hpp"
#include "core/rules/changes.hpp"
#include "core/rules/effects.hpp"
#include "core/rules/modifiers.hpp"
#include "core/rules/reactions.hpp"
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
  }
  Freeze(const Freeze&) = delete;
  Freeze& operator=(const Freeze&) = delete;
  ~Freeze() { --machine_.frozen_used; }

 private:
  Machine& machine_;
};

void run_cast(Machine& machine, const Body& body, bool fixed, Frame& frame) {
  if (fixed) [[unlikely]] {
    const Freeze freeze{machine, frame};
    run(body, frame);
    frame.frozen = nullptr;
  } else {
    run(body, frame);
  }
}

}  // namespace

Mask targets_of(Machine& machine, Card card) {
  const State& state = machine.state;
  const CardDef& def = def_of(machine, card);
  const Unit owner = state.cards[card].owner;
  if (def.target == CardDef::Target::none) {
    return 0;
  }
  Mask allowed = def.target != CardDef::Target::ally ? state.enemies_of(owner).members : 0;
  allowed |= def.target != CardDef::Target::enemy ? state.allies_of(owner).members : 0;
  allowed &= ~state.fallen;
  if (def.target_if != nullptr) [[unlikely]] {
    Frame frame;
    machine.prepare(frame, 0);
    for (Mask left = allowed; left != 0; left &= left - 1) {
      speak_as(frame, owner, card, lowest_bit(left));
      allowed &= evaluate(*def.target_if, frame) != 0 ? allowed : ~bit(lowest_bit(left));
    }
  }
  return allowed;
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

void announce_play(Machine& machine, Event& play) {
  auto [card, free, paid, x] = slots_of<4>(play);
  const Program& program = *machine.program;
  State& state = machine.state;
  const CardDef& def = def_of(machine, card);
  const Unit owner = state.cards[card].owner;
  const bool is_plain = def.plain && (program.known.cost->gate & state.present) == 0;
  const Value cost = is_plain ? def.base_cost : cost_of(machine, state, card);
  const Value funds = state.unit(owner, def.resource_slot);
  paid = free != 0 ? 0 : std::min(cost, std::max<Value>(funds, 0));
  x = def.spends_all ? cost : 0;
  move_card(machine, card, owner, program.known.in_play);
  if (paid > 0) {
    set_variable(machine, program.variables[def.resource], owner, funds - paid);
  }
  if (def.cooldown > 0) {
    set_variable(machine, program.variables[def.ready_turn], card,
                 Value{state.turn} + def.cooldown);
  }
  if (play.action->remembered) {
    remember(machine, play);
  }
  if ((play.action->after.presence & state.present) != 0) {
    react(machine, play);
  }
}

void play_card(Machine& machine, Event& event, const Frame& caller) {
  auto [card, free, paid, x] = slots_of<4>(event);
  const Landmarks& known = machine.program->known;
  const Nesting nesting{machine, nullptr};
  const Value queue = machine.deferred.count();
  if (event.call != nullptr) {
    event[kTarget] = fitting_target(machine, card, event[kTarget]);
  }
  announce_play(machine, event);
  const Value ahead_of_finish = machine.deferred.count();

  Event casting = event_for(*known.cast, event[kSource], event[kTarget]);
  casting[kFirstParam] = card;
  casting[kFirstParam + 1] = x;
  perform(machine, casting, caller);
  if (queue < ahead_of_finish) {
    run_deferred(machine, queue, ahead_of_finish);
  }
  // Whatever has happened, a card still in play reaches a pile.
  if (machine.state.cards[card].zone == known.in_play) {
    Frame engine;
    machine.prepare(engine, 0);
    Event finish = event_for(*known.finish_card, event[kSource], 0);
    finish[kFirstParam] = card;
    perform(machine, finish, engine);
  }
  if (queue < machine.deferred.count()) {
    drain_deferred(machine, ahead_of_finish, queue);
  }
}

void enter_cast(Frame& frame, Machine& machine, const Event& cast) {
  const Card card = cast[kFirstParam];
  const Unit source = cast[kSource];
  machine.prepare(frame, (bit(source) & ~Mask{1}) | (card == 0 ? kEnding : 0));
  frame[kSource] = source;
  frame[kTarget] = cast[kTarget];
  frame[kVia] = card;
  frame[kOwner] = card != 0 ? machine.state.cards[card].owner : source;
  frame[kSelf] = card;
  frame[kAmount] = cast[kFirstParam + 1];
}

void cast(Machine& machine, Event& event, const Frame& /*caller*/) {
  auto [card, x, move_name] = slots_of<3>(event);
  const Program& program = *machine.program;
  const State& state = machine.state;
  if (event.call != nullptr && card != 0) {
    event[kTarget] = fitting_target(machine, card, event[kTarget]);
  }
  Frame frame;
  enter_cast(frame, machine, event);
  if (card == 0) {
    const Move* move = program.units[state.unit(event[kSource], kUnitDef)].find_move(move_name);
    if (move != nullptr) {
      const Nesting nesting{machine, nullptr};
      run_cast(machine, move->body, move->fixed, frame);
    }
    return;
  }
  const CardDef& def = def_of(machine, card);
  const Nesting nesting{machine, &def.definition->body};
  run_cast(machine, def.body, def.fixed, frame);
  for (Value place = 0, end = state.joints.count(); place < end; ++place) {
    if (state.joints[place].card == card) {
      const CardDef& part = program.cards[state.joints[place].def];
      machine.spend_steps(end, def.definition->where);
      run_cast(machine, part.body, part.fixed, frame);
    }
  }
}

}  // namespace cardtree::rules
