#include "core/battle/preview.hpp"

#include "core/rules/calls.hpp"
#include "core/rules/choices.hpp"
#include "core/rules/effects.hpp"
#include "core/rules/intents.hpp"
#include "core/rules/modifiers.hpp"
#include "core/rules/plays.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::rules {
namespace {

/// A number that depends on a roll only through an earlier effect shows by differing among these.
constexpr std::uint64_t kTrials = 4;
/// How many levels of a pack's own actions are looked into.
constexpr int kDeepestCall = 6;
constexpr std::size_t kMostNumbers = 256;
/// Quoting is slow beside resolving, so it uses the budget up sooner.
constexpr Value kStepsForEachEffect = 1000;

/// Walks effects in order. It quotes every number, on both sides of an `if`, and also carries out
/// what would really happen, so that later numbers see the earlier effects.
class Rehearsal {
 public:
  Rehearsal(Interpreter& interpreter, bool lacks_target)
      : interpreter_(interpreter), lacks_target_(lacks_target) {}

  /// `times` is how often these would run; with 0 they are only quoted.
  void walk(const Block& effects, Frame& frame, Value times, int level = 0) {
    for (const Effect& effect : effects) {
      call_ = level == 0 ? effect.site : call_;
      interpreter_.spend_steps(kStepsForEachEffect, effect.site->where());
      if (numbers.size() < kMostNumbers) {
        walk_one(effect, frame, has_stopped_ ? 0 : times, level);
      }
    }
  }

  void walk(const Body& body, Frame& frame, Value times, int level = 0) {
    const bool had_stopped = has_stopped_;
    std::fill(frame.slots.begin() + kFirstLocal, frame.slots.end(), 0);
    walk(body.effects, frame, times, level);
    has_stopped_ = had_stopped;
  }

  std::vector<Preview::Number> numbers;
  bool met_secrets = false;
  Unit hovered = kNoUnit;

 private:
  bool can_know(const Expr* expr) {
    const bool is_secret = expr != nullptr && (expr->traits.rolls || expr->traits.peeks);
    met_secrets |= is_secret;
    return !is_secret && (expr == nullptr || !lacks_target_ || !expr->traits.follows_target);
  }

  void walk_one(const Effect& effect, Frame& frame, Value times, int level) {
    if (effect.is_call()) {
      quote_call(effect, frame, times, level);
    } else if (effect.form == Effect::Form::branch) {
      const bool holds = can_know(effect.subject) && evaluate(*effect.subject, frame) != 0;
      walk(effect.body, frame, holds ? times : 0, level);
      walk(effect.otherwise, frame, holds ? 0 : times, level);
    } else if (effect.form == Effect::Form::repeat || effect.form == Effect::Form::for_each) {
      walk_loop(effect, frame, times, level);
    } else if (effect.form == Effect::Form::batch || effect.form == Effect::Form::defer) {
      walk(effect.body, frame, times, level);
    } else if (effect.form == Effect::Form::stop) {
      has_stopped_ = has_stopped_ || times > 0;
    } else {
      walk(effect.body, frame, 0, level);
      for (const Branch& branch : effect.branches) {
        walk(branch.effects, frame, 0, level);
      }
      met_secrets |= effect.form == Effect::Form::choose;
      if (times > 0 || effect.form == Effect::Form::let) {
        run(effect, frame);
      }
    }
  }

  /// Quotes the first round, and carries out the rest.
  void walk_loop(const Effect& effect, Frame& frame, Value times, int level) {
    const bool counts = effect.form == Effect::Form::repeat;
    const Value subject = evaluate_amount(*effect.subject, frame);
    const List items = counts ? List{0, std::max<Value>(subject, 0)} : List::unpack(subject);
    if (can_know(effect.subject) && counts) {
      const int rounds = static_cast<int>(items.count);
      numbers.push_back(
          {call_, effect.site, nullptr, "repeat", rounds, rounds, static_cast<int>(times)});
    }
    const auto item = [&](Value round) { return counts ? round : interpreter_.item(items, round); };
    frame[effect.local] = items.count > 0 ? item(0) : 0;
    walk(effect.body, frame, std::min(times * items.count, kMaxNumber), level);
    for (Value round = 1; round < items.count && times > 0 && !has_stopped_; ++round) {
      interpreter_.spend_steps(1, effect.site->where());
      frame[effect.local] = item(round);
      has_stopped_ = !run(effect.body, frame);
    }
  }

  /// The units to quote for: the hovered one if it is among several, or none if they are unknown.
  std::vector<Unit> quoted_targets(const Call& call, Frame& frame) {
    if (!can_know(call.to)) {
      return {kNoUnit};
    }
    const Value to =
        call.to != nullptr ? evaluate(*call.to, frame) : Value{default_target(call, frame)};
    if (call.to == nullptr || !call.to->type.is_list || to == 0) {
      return {as_unit(to)};
    }
    const List list = List::unpack(to);
    std::vector<Unit> all;
    for (Value place = 0; place < list.count; ++place) {
      all.push_back(as_unit(interpreter_.item(list, place)));
    }
    return std::ranges::count(all, hovered) > 0 ? std::vector{hovered} : all;
  }

  /// Modifies the event. A hit's amount also leaves out what a cap on HP loss would take off.
  std::vector<Derivation> derivations_for(Event& event, const Frame& frame) {
    const State& state = interpreter_.state;
    if (frame.frozen != nullptr) {
      frame.frozen->adopt_newcomers(state);
    }
    std::vector<Derivation> derivations;
    modify(interpreter_, frame.frozen != nullptr ? *frame.frozen : state, event, &derivations);
    const Action& action = *event.action;
    if (action.verb != nullptr && action.verb->hit != Hit::none && event.target() != kNoUnit) {
      const Value block =
          action.verb->hit == Hit::meets_block ? state.unit(event.target(), kBlock) : 0;
      Event loss = event;
      loss.action = interpreter_.program->built_ins.hp_loss;
      loss[kFirstParam] -= std::min(block, event[kFirstParam]);
      loss[slot_of("hp_loss.by")] = action.index;
      if (const Value through = loss[kFirstParam]; through > 0) {
        std::vector<Derivation> caps;
        modify(interpreter_, state, loss, &caps);
        derivations[0].result = static_cast<int>(
            std::min(kMaxNumber, event[kFirstParam] + loss[kFirstParam] - through));
        derivations[0].steps.insert(derivations[0].steps.end(), caps[0].steps.begin() + 1,
                                    caps[0].steps.end());
      }
    }
    return derivations;
  }

  /// The event for the targets if they all take the same numbers, else for none.
  std::pair<Event, std::vector<Derivation>> quote(Event given, const Call& call, Frame& frame) {
    const Unit source =
        call.from != nullptr ? as_unit(evaluate(*call.from, frame)) : frame.source();
    const auto quote_for = [&](Unit target) {
      Event event = given;
      event[kSource] = source == kNoUnit && event.action->self_sourced ? target : source;
      event[kTarget] = target;
      std::vector<Derivation> derivations = derivations_for(event, frame);
      return std::pair{event, std::move(derivations)};
    };
    const std::vector<Unit> targets = quoted_targets(call, frame);
    auto first = quote_for(targets.front());
    const bool agree = std::ranges::all_of(std::span{targets}.subspan(1), [&](Unit target) {
      return std::ranges::equal(quote_for(target).second, first.second, {}, &Derivation::result,
                                &Derivation::result);
    });
    return agree ? first : quote_for(kNoUnit);
  }

  void quote_call(const Effect& effect, Frame& frame, Value times, int level) {
    const Call& call = effect.call;
    const Action& action = call.action();
    const Event given = event_of(call, frame);
    auto [event, derivations] = quote(given, call, frame);
    for (Derivation& derivation : derivations) {
      const auto argument = std::ranges::find_if(call.arguments, [&](const Call::Argument& each) {
        return action.at(each.slot).name == derivation.name;
      });
      if (argument == call.arguments.end() || can_know(argument->value)) {
        numbers.push_back({call_, effect.site, action.definition, derivation.name,
                           static_cast<int>(derivation.steps[0].numerator), derivation.result,
                           static_cast<int>(times), std::move(derivation)});
      }
    }
    if (!action.body.effects.empty() && level < kDeepestCall) {
      // Its effects are rehearsed on the side, and then it is carried out as a whole.
      const State saved = interpreter_.state;
      Frame inner;
      enter_action(inner, event, frame);
      walk(action.body, inner, times, level + 1);
      interpreter_.state = saved;
    }
    if (times > 0) {
      run(effect, frame);
    }
  }

  Interpreter& interpreter_;
  bool lacks_target_;
  /// A `stop` has ended the card, move or action in hand, so the rest of it is only quoted.
  bool has_stopped_ = false;
  const Json* call_ = nullptr;
};

struct Trial {
  std::vector<Preview::Number> numbers;
  bool met_secrets = false;
};

void rehearse(Rehearsal& rehearsal, Interpreter& interpreter, Unit unit, Card card, Unit target) {
  const Program& program = *interpreter.program;
  Event cast = card != kNoCard ? Event{*program.built_ins.cast, unit, target}
                               : cast_of_intent(interpreter, unit);
  std::vector<std::pair<const Body*, bool>> bodies;
  if (card != kNoCard) {
    Event play{*program.built_ins.play_card, unit, target};
    play[kFirstParam] = card;
    announce_play(interpreter, play);
    cast[kFirstParam] = card;
    cast[slot_of("cast.x")] = play[slot_of("play_card.x")];
    const CardDef& def = program.cards[interpreter.state.cards[card].def];
    bodies.emplace_back(&def.body, def.fixed);
    for (const JoinedCard& joined : interpreter.state.joined_cards) {
      if (joined.card == card) {
        bodies.emplace_back(&program.cards[joined.def].body, program.cards[joined.def].fixed);
      }
    }
  } else if (const Move* move = program.units[interpreter.state.unit(unit, kUnitDef)].find_move(
                 cast[slot_of("cast.move")])) {
    bodies.emplace_back(&move->body, move->fixed);
  }
  modify(interpreter, interpreter.state, cast);
  rehearsal.hovered = cast.target();
  for (const auto& [body, fixed] : bodies) {
    State frozen = fixed ? interpreter.state : State{};
    Frame frame;
    enter_cast(frame, interpreter, cast);
    frame.frozen = fixed ? &frozen : nullptr;
    frame.mode = Mode::full;
    rehearsal.walk(*body, frame, 1);
  }
}

Trial try_once(const Match& match, Unit unit, Card card, Unit target, std::uint64_t seed) {
  const Program& program = match.program();
  Generator policy{seed};
  Interpreter interpreter;
  interpreter.program = &program;
  interpreter.state = match.state();
  interpreter.policy = &policy;
  resample_secrets(program, interpreter.state, seed, {});
  const Generators before = interpreter.state.generators;
  interpreter.recover();
  const bool takes_target =
      program.cards[interpreter.state.cards[card].def].target != CardDef::Target::none;
  Rehearsal rehearsal{interpreter, takes_target && target == kNoUnit};
  try {
    rehearse(rehearsal, interpreter, unit, card, target);
  } catch (const Fault&) {
    // Playing it will report the fault; the numbers before it still hold.
    return {std::move(rehearsal.numbers), true};
  }
  return {std::move(rehearsal.numbers),
          rehearsal.met_secrets || interpreter.peeked || !(interpreter.state.generators == before)};
}

}  // namespace

Preview preview(const Match& match, Unit unit, Card card, Unit target) {
  Trial first = try_once(match, unit, card, target, 0);
  for (std::uint64_t seed = 1; seed < kTrials && first.met_secrets; ++seed) {
    const Trial other = try_once(match, unit, card, target, seed);
    std::erase_if(first.numbers, [&](const Preview::Number& number) {
      return std::ranges::none_of(other.numbers, [&](const Preview::Number& twin) {
        return twin.call == number.call && twin.effect == number.effect &&
               twin.name == number.name && twin.value == number.value;
      });
    });
  }
  return {std::move(first.numbers)};
}

}  // namespace cardtree::rules
