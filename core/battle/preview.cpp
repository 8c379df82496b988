#include "core/battle/preview.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/battle/rehearsal.hpp"
#include "core/rules/changes.hpp"
#include "core/rules/choices.hpp"
#include "core/rules/intents.hpp"
#include "core/rules/levels.hpp"
#include "core/rules/life_cycle.hpp"
#include "core/rules/modifiers.hpp"
#include "core/rules/seats.hpp"
#include "core/rules/setup.hpp"
#include "core/rules/sight.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::rules {
namespace {

/// All the uses of one number of one effect, in order.
using Uses = std::vector<const Use*>;

/// The actor's numbers, in the order in which they were first used. Of each only the likeliest
/// uses are kept: what really happens, or else the first time that it was tried aside.
std::vector<Uses> uses_by_number(const std::vector<Use>& all, Unit actor) {
  std::vector<Uses> numbers;
  std::map<std::tuple<const Callers*, const Effect*, std::string_view>, std::size_t> places;
  for (const Use& use : all) {
    if (use.callers == nullptr || use.actor != actor) {
      continue;
    }
    const auto [place, is_new] =
        places.try_emplace({use.callers, use.effect, use.number.name}, numbers.size());
    Uses& uses = is_new ? numbers.emplace_back() : numbers[place->second];
    if (!uses.empty() && use.likelihood < uses.front()->likelihood) {
      uses.clear();
    }
    if (uses.empty() || use.trial == uses.front()->trial) {
      uses.push_back(&use);
    }
  }
  return numbers;
}

Preview::Number number_of(const Use& use) {
  const Derivation& number = use.number;
  return {
      .call = use.callers->empty() ? use.effect->site : use.callers->front(),
      .effect = use.effect->site,
      .action = number.of,
      .name = number.name,
      .base = number.steps.empty() ? number.result : static_cast<int>(number.steps[0].numerator),
      .value = number.result,
      .times = use.likelihood == Likelihood::certain ? 1 : 0,
      .derivation = number,
      .callers = *use.callers,
      .by_chance = use.likelihood == Likelihood::by_chance};
}

/// One entry for each row of equal values. The targets of one run of the effect count as one if
/// they all take the same.
void add_numbers(const Uses& uses, std::vector<Preview::Number>& numbers) {
  // What does not surely run has no count, so unequal values of it get an entry each.
  const bool has_rows = uses.front()->likelihood == Likelihood::certain ||
                        std::ranges::all_of(uses, [&](const Use* use) {
                          return use->number.result == uses.front()->number.result;
                        });
  bool can_extend = false;
  for (auto next = uses.begin(); next != uses.end();) {
    const Use& use = **next;
    const auto end =
        std::find_if(next, uses.end(), [&](const Use* other) { return other->run != use.run; });
    const bool agree = std::all_of(
        next, end, [&](const Use* other) { return other->number.result == use.number.result; });
    if (agree && can_extend && numbers.back().value == use.number.result) {
      numbers.back().times += use.likelihood == Likelihood::certain ? 1 : 0;
    } else {
      for (auto each = next; each != (agree ? next + 1 : end); ++each) {
        numbers.push_back(number_of(**each));
        numbers.back().alongside = each != next;
      }
    }
    can_extend = agree && has_rows;
    next = end;
  }
}

Preview preview_of(const Rehearsal& rehearsal, const State& state, Unit actor) {
  Preview preview;
  for (const Uses& uses : uses_by_number(rehearsal.uses(), actor)) {
    const Use& first = *uses.front();
    if (!std::ranges::all_of(uses, &Use::is_known)) {
      Preview::Number& number = preview.unknown.emplace_back(number_of(first));
      number.base = number.value = 0;
      number.derivation = {};
      for (std::size_t place = 1; place < uses.size() && number.times > 0; ++place) {
        number.times += uses[place]->run != uses[place - 1]->run ? 1 : 0;
      }
    } else {
      const bool is_amount = first.effect->is_call() || first.effect->form == Effect::Form::repeat;
      add_numbers(uses, is_amount ? preview.numbers : preview.others);
    }
    for (const Use* use : uses) {
      if (use->likelihood != Likelihood::never && !rehearsal.is_in_doubt(actor) &&
          has_bit(state.enemies_of(actor).members, use->target) &&
          std::ranges::count(preview.targets, state.public_id(use->target)) == 0) {
        preview.targets.push_back(state.public_id(use->target));
      }
    }
  }
  return preview;
}

void end_every_turn(Interpreter& interpreter) {
  const State& state = interpreter.state;
  const int turn = state.turn;
  const Mask seats = state.seats & ~state.fallen;
  // While a choice waits, all may have ended already.
  const bool all_have_ended = first_to_act(state) == kNoUnit;
  for (const Unit hero : UnitsIn{seats}) {
    if (state.turn == turn && state.outcome == Outcome::ongoing && state.standing(hero) &&
        (all_have_ended || state.unit(hero, kEnded) == 0)) {
      carry_out(interpreter, {Order::Kind::end, hero});
    }
  }
}

void add_incoming(const Use& hit, const State& state, std::map<Unit, Incoming>& incoming) {
  const bool is_exact = hit.is_known && hit.likelihood == Likelihood::certain;
  const Mask heroes = state.rows[0].members & ~state.fallen;
  const Mask unaimed = hit.target == kNoUnit && state.is_enemy(hit.source) ? heroes : 0;
  for (const Unit hero : UnitsIn{(heroes & bit(hit.target)) | unaimed}) {
    Incoming& total = incoming[hero];
    if (is_exact && unaimed == 0) {
      total.damage += hit.number.result;
      total.unblocked += std::max<Value>(0, hit.number.result - hit.blocked);
    } else {
      total.may_grow = true;
    }
  }
}

/// In a viewer's share, a unit whose intent is hidden may add to what any opponent takes.
void add_hidden_intents(const Program& program, const State& state,
                        std::map<Unit, Incoming>& incoming) {
  if (!state.viewer) {
    return;
  }
  const Sight sight{program, state, *state.viewer};
  for (const Unit enemy : UnitsIn{state.rows[1].members & ~state.fallen}) {
    if (sight.of(enemy).hides_intent && !program.units[state.unit(enemy, kUnitDef)].moves.empty()) {
      for (const Unit hero : UnitsIn{state.rows[0].members & ~state.fallen}) {
        incoming[hero].may_grow = true;
      }
    }
  }
}

/// The waiting command's answers so far, without the seeds that came between them.
std::vector<Answer> answers_of(const Match& match) {
  std::vector<Answer> answers;
  for (const Answer& answer : match.waiting->answers) {
    answers.push_back({answer.picks});
  }
  return answers;
}

TurnForecast rehearse_turn(const Program& program, const State& state, Mask actors,
                           std::span<const Answer> answers) {
  Rehearsal rehearsal{program, state, {.actors = actors}};
  rehearsal.run_commands(
      [&](Interpreter& interpreter) {
        interpreter.answers = answers;
        end_every_turn(interpreter);
      },
      cast_of_intent);
  TurnForecast forecast;
  for (const Unit actor : UnitsIn{actors}) {
    Preview preview = preview_of(rehearsal, state, actor);
    const Value made = rehearsal.move_of(actor);
    const bool is_as_planned = made == 0 && rehearsal.is_in_doubt(actor);
    preview.move = program.move_names[is_as_planned ? state.unit(actor, kIntent) : made].text;
    forecast.moves[actor] = {std::move(preview), rehearsal.is_sure_of(actor)};
  }
  for (const Use& use : rehearsal.uses()) {
    if (use.is_hit && use.likelihood != Likelihood::never) {
      add_incoming(use, state, forecast.incoming);
    }
  }
  add_hidden_intents(program, state, forecast.incoming);
  return forecast;
}

}  // namespace

Forecast forecast_play(const Match& match, Card card, Unit target, Picks picks) {
  const Program& program = match.program();
  const bool is_waiting = match.waiting && match.waiting->resumable &&
                          match.waiting->order.kind == Order::Kind::play &&
                          match.waiting->order.card == card;
  const State& state = is_waiting ? match.before : match.state();
  const std::vector<Answer> answers = is_waiting ? answers_of(match) : std::vector<Answer>{};
  if (is_waiting && target == kNoUnit) {
    target = match.waiting->order.target;
    picks = match.waiting->order.picks;
  }
  const CardPlace place = state.cards[card];
  const CardDef& def = program.cards[place.def];
  if (def.body.effects.empty() &&
      std::ranges::count(state.joined_cards, card, &JoinedCard::card) == 0) {
    return {};
  }
  const std::size_t main_target = place_of_target(def);
  if (main_target < kMaxTargets) {
    target = picks[main_target] != 0 ? as_unit(picks[main_target]) : target;
    picks[main_target] = target;
  }
  const Unit user = user_of(program, state, card);
  const bool takes_target =
      target_kind(program, state, card) != CardDef::Target::none || main_target < kMaxTargets;
  target = takes_target ? target : kNoUnit;
  const auto cast = [&](Interpreter& interpreter, Unit /*actor*/) {
    Event event{*program.built_ins.cast, user, target};
    event[kFirstParam] = card;
    event[slot_of("cast.x")] =
        def.spends_all ? base_cost_of(interpreter, interpreter.state, card) : 0;
    return event;
  };
  Rehearsal rehearsal{program, state, {card, takes_target && target == kNoUnit, bit(user)}};
  rehearsal.run_commands(
      [&](Interpreter& interpreter) {
        interpreter.answers = answers;
        if (place.zone != program.built_ins.in_play) {
          carry_out(interpreter,
                    {Order::Kind::play, payer_of(program, state, card), card, target, 0, picks});
          return;
        }
        // It has been paid for and announced already.
        Event event = cast(interpreter, user);
        Frame engine;
        interpreter.prepare(engine, 0);
        perform(interpreter, event, engine);
      },
      cast);
  return {preview_of(rehearsal, state, user), rehearsal.is_sure_of(user)};
}

TurnForecast forecast_turn(const Match& match, Mask actors) {
  const State& state = match.state();
  const Mask units = state.rows[0].members | state.rows[1].members;
  Mask intending = 0;
  for (const Unit unit : UnitsIn{units}) {
    intending |= state.standing(unit) && state.unit(unit, kIntent) != 0 ? bit(unit) : 0;
  }
  const bool is_ending = match.waiting && match.waiting->resumable &&
                         match.waiting->order.kind == Order::Kind::end &&
                         match.before.turn == state.turn;
  if (!is_ending) {
    return rehearse_turn(match.program(), state, actors & intending, {});
  }
  // The end of the turn waits on a choice. It is run again from its start for those yet to move.
  Mask moved = 0;
  for (const Unit unit : UnitsIn{units}) {
    const auto is_same = [&](Slot slot) {
      return unit < match.before.unit_count &&
             state.unit(unit, slot) == match.before.unit(unit, slot);
    };
    moved |= is_same(kIntent) && is_same(kLastMove) && is_same(kStreak) ? 0 : bit(unit);
  }
  TurnForecast forecast =
      rehearse_turn(match.program(), match.before, actors & intending & ~moved, answers_of(match));
  if (moved != 0) {
    forecast.moves.merge(
        rehearse_turn(match.program(), state, actors & intending & moved, {}).moves);
    forecast.incoming.clear();
  }
  return forecast;
}

std::optional<std::pair<Battle, CardId>> with_offered_card(const Battle& battle, int hero,
                                                           const Definition& card) {
  Battle copy = battle;
  Match& match = copy.match();
  const Program& program = match.program();
  const auto def = std::ranges::find(program.cards, &card, &CardDef::definition);
  // A copy whose variables are rolled as it is made has no numbers yet.
  if (def == program.cards.end() ||
      std::ranges::any_of(def->initial_values,
                          [](const InitialValue& each) { return each.value->traits.rolls; })) {
    return std::nullopt;
  }
  match.waiting.reset();
  try {
    Interpreter& interpreter = match.reader();
    resample_secrets(program, interpreter.state, 0, {});
    const Card made =
        make_card(interpreter, def - program.cards.begin(),
                  {seat_unit(interpreter.state, hero), program.built_ins.hand}, card.where);
    start_card(interpreter, made, 0);
    return std::pair{std::move(copy), public_id(made)};
  } catch (const Fault&) {
    return std::nullopt;
  }
}

}  // namespace cardtree::rules
