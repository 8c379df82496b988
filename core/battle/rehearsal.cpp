#include "core/battle/rehearsal.hpp"

#include <algorithm>
#include <utility>

#include "core/base/stack.hpp"
#include "core/rules/calls.hpp"
#include "core/rules/choices.hpp"
#include "core/rules/effects.hpp"
#include "core/rules/plays.hpp"
#include "core/rules/reactions.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::rules {
namespace {

/// Watching takes more stack for each level than the interpreter's own check allows for.
constexpr std::size_t kStackForOneEffect = std::size_t{96} * 1024;
/// What does not happen may never end, so it gets a small share of a command's budgets.
constexpr Value kActionsAside = 2'000;
constexpr Value kStepsAside = 100'000;
constexpr std::size_t kMostTriedAside = 512;
constexpr std::size_t kMostEffects = 500'000;

bool is_in(const Block& block, const Effect& effect) {
  return !block.empty() && !std::less{}(&effect, block.data()) &&
         !std::less{}(&block.back(), &effect);
}

bool is_part_of(const Effect& flow, const Effect& effect) {
  return is_in(flow.body, effect) || is_in(flow.otherwise, effect) ||
         std::ranges::any_of(flow.branches,
                             [&](const Branch& branch) { return is_in(branch.effects, effect); });
}

/// A card's own definition, then those joined to it.
std::vector<const CardDef*> parts_of(const Program& program, const State& state, Card card) {
  std::vector<const CardDef*> parts{&program.cards[state.cards[card].def]};
  for (const JoinedCard& joined : state.joined_cards) {
    if (joined.card == card) {
      parts.push_back(&program.cards[joined.def]);
    }
  }
  return parts;
}

}  // namespace

Rehearsal::Rehearsal(const Program& program, const State& state, Subject subject)
    : subject_(subject) {
  interpreter_.program = &program;
  interpreter_.state = state;
  resample_secrets(program, interpreter_.state, 0, {});
  interpreter_.recover();
  interpreter_.mode = Mode::full;
  interpreter_.watcher = this;
  unknowns_.forget_hidden(program, state);
}

void Rehearsal::run_commands(const std::function<void(Interpreter&)>& commands,
                             const std::function<Event(Interpreter&, Unit)>& cast) {
  const State start = interpreter_.state;
  last_run_ = kMostEffects;
  try {
    if (start.outcome == Outcome::ongoing) {
      commands(interpreter_);
    }
  } catch (const Fault&) {
    // Giving the command will report the fault. The numbers before it still hold.
    cut_short_ = unsure_ = subject_.actors;
    doubted_ |= subject_.actors & ~began_;
  }
  last_run_ = runs_ + kMostEffects;
  for (const Unit actor : UnitsIn{subject_.actors & (cut_short_ | ~began_)}) {
    interpreter_.state = start;
    interpreter_.recover();
    interpreter_.answers = {};
    unknowns_ = {};
    unknowns_.forget_hidden(*interpreter_.program, start);
    running_.clear();
    aside(is_in_doubt(actor) ? Likelihood::by_chance : Likelihood::never, nullptr,
          [&] { try_unreached(cast(interpreter_, actor)); });
  }
}

void Rehearsal::try_unreached(const Event& cast) {
  const Program& program = *interpreter_.program;
  const State& state = interpreter_.state;
  std::vector<const Body*> bodies;
  if (subject_.card != kNoCard) {
    for (const CardDef* part : parts_of(program, state, subject_.card)) {
      bodies.push_back(&part->body);
    }
  } else {
    const Value name = moves_.try_emplace(cast.source(), cast[slot_of("cast.move")]).first->second;
    if (const Move* move = program.units[state.unit(cast.source(), kUnitDef)].find_move(name)) {
      bodies.push_back(&move->body);
    }
  }
  ignores_stops_ = true;
  for (const Body* body : bodies) {
    Frame frame;
    enter_cast(frame, interpreter_, cast);
    frame.stops_with = 0;
    run(*body, frame);
  }
  drain_deferred(interpreter_, 0, 0);
}

Value Rehearsal::move_of(Unit actor) const {
  const auto found = moves_.find(actor);
  return found == moves_.end() ? 0 : found->second;
}

bool Rehearsal::is_sure_of(Unit actor) const {
  // More of it, or all of it, might have run after what was left out.
  const bool is_whole = has_bit(began_ & ~cut_short_, actor);
  return !has_bit(unsure_ | doubted_, actor) && (is_whole || is_sure_);
}

bool Rehearsal::begins_subject(const Effect& effect, const Frame& frame) const {
  const Program& program = *interpreter_.program;
  const State& state = interpreter_.state;
  if (subject_.card != kNoCard) {
    return frame.via() == subject_.card &&
           std::ranges::any_of(parts_of(program, state, subject_.card), [&](const CardDef* part) {
             return is_in(part->body.effects, effect);
           });
  }
  const Unit unit = frame.source();
  const Move* move = has_bit(subject_.actors, unit)
                         ? program.units[state.unit(unit, kUnitDef)].find_move(move_of(unit))
                         : nullptr;
  return move != nullptr && is_in(move->body.effects, effect);
}

Rehearsal::Running Rehearsal::enter(const Effect& effect, Frame& frame) {
  Running entered{.effect = &effect, .run = ++runs_};
  const auto inherit = [&](const Running& outer, const Callers* callers) {
    entered.callers = callers;
    entered.actor = outer.actor;
    return entered;
  };
  const Running* outer = running_.empty() ? nullptr : &running_.back();
  if (outer != nullptr && is_part_of(*outer->effect, effect)) {
    return inherit(*outer, outer->callers);
  }
  if (outer != nullptr && outer->callers != nullptr && outer->effect->is_call() &&
      is_in(outer->effect->call.action().body.effects, effect)) {
    Callers callers = *outer->callers;
    callers.push_back(outer->effect->site);
    return inherit(*outer, &*callers_.insert(std::move(callers)).first);
  }
  if (frame.event != nullptr && frame.event->node < defers_.size()) {
    if (const Running& queued = defers_[frame.event->node]; is_in(queued.effect->body, effect)) {
      return inherit(queued, queued.callers);
    }
  }
  if (begins_subject(effect, frame)) {
    entered.callers = &*callers_.emplace().first;
    entered.actor = subject_.card != kNoCard ? first_unit(subject_.actors) : frame.source();
    began_ |= bit(entered.actor);
    if (subject_.lacks_target) {
      frame[kTarget] = kUnknown;
    }
  }
  return entered;
}

bool Rehearsal::step(const Effect& effect, Frame& frame) {
  if (stack_left() < kStackForOneEffect || runs_ > last_run_) {
    fail(effect.site->where(), "this is too deep or too long to preview");
  }
  const Running entered = enter(effect, frame);
  running_.push_back(entered);
  bool goes_on = true;
  if (effect.is_call()) {
    call(effect, frame);
  } else {
    goes_on = flow(effect, frame);
  }
  running_.pop_back();
  if (entered.callers != nullptr) {
    const bool is_cut = !goes_on || (interpreter_.state.fallen & frame.stops_with) != 0;
    cut_short_ |= is_cut ? bit(entered.actor) : 0;
    unsure_ |= is_sure_ ? 0 : bit(entered.actor);
  }
  return goes_on;
}

void Rehearsal::aside(Likelihood likelihood, State* frozen, const std::function<void()>& work) {
  Interpreter& in = interpreter_;
  State unused;
  auto changing =
      std::tie(in.state, in.actions_left, in.steps_left, in.open_batches, in.unsettled, in.dying,
               in.held_events, in.staged, in.reactions, in.replacing, in.deferred, in.kept_slots,
               in.answers_used, frozen != nullptr ? *frozen : unused, unknowns_, running_,
               likelihood_, trial_, is_sure_, moves_, began_, doubted_, unsure_);
  auto saved = std::apply([](const auto&... each) { return std::make_tuple(each...); }, changing);
  likelihood_ = std::max(likelihood_, likelihood);
  trial_ = ++runs_;
  in.actions_left = std::min(in.actions_left, kActionsAside);
  in.steps_left = std::min(in.steps_left, kStepsAside);
  try {
    work();
  } catch (const Fault&) {  // NOLINT(bugprone-empty-catch)
    // Such as a division by 0 that an `if` guards against. The numbers after it are not shown.
  }
  changing = std::move(saved);
}

bool Rehearsal::is_untried(const void* part, Likelihood likelihood) {
  const Running& now = running_.back();
  // An action that calls itself is described only down to that call.
  const auto is_recursion = [&](const Json* site) {
    return std::ranges::count(*now.callers, site) > 1;
  };
  return now.callers != nullptr && tried_.size() < kMostTriedAside &&
         std::ranges::none_of(*now.callers, is_recursion) &&
         tried_.emplace(now.callers, now.actor, part, std::max(likelihood_, likelihood)).second;
}

void Rehearsal::try_aside(const Block& effects, const Frame& frame, Likelihood likelihood) {
  if (effects.empty() || !is_untried(&effects, likelihood)) {
    return;
  }
  aside(likelihood, frame.frozen, [&] {
    Frame copy = frame;
    const Value queue = interpreter_.deferred.count();
    run(effects, copy);
    drain_deferred(interpreter_, queue, queue);
  });
}

void Rehearsal::leave_out(const Block& effects, Frame& frame) {
  is_sure_ = false;
  unknowns_.forget_work_of(effects, frame, running_.back().callers != nullptr);
}

void Rehearsal::note(const Event* event, Derivation number, bool is_known) {
  const Running now = running_.empty() ? Running{} : running_.back();
  const bool is_own =
      event == nullptr || (now.effect != nullptr && event->call == &now.effect->call);
  Use use{.callers = is_own ? now.callers : nullptr,
          .actor = now.actor,
          .effect = is_own ? now.effect : nullptr,
          .run = now.run,
          .trial = trial_,
          .likelihood = likelihood_,
          .is_known = is_known,
          .number = std::move(number)};
  if (event != nullptr) {
    const Hit hit = event->action->verb != nullptr ? event->action->verb->hit : Hit::none;
    use.source = event->source();
    use.target = event->target();
    use.is_hit = hit != Hit::none;
    if (hit == Hit::meets_block) {
      use.blocked = std::min<Value>(interpreter_.state.unit(use.target, kBlock), use.number.result);
    }
  }
  if (use.callers != nullptr || use.is_hit) {
    uses_.push_back(std::move(use));
  }
}

void Rehearsal::note_flow(std::string_view name, const Expr* expr, Frame& frame) {
  if (expr == nullptr || running_.back().callers == nullptr || expr->type != Type{Kind::integer}) {
    return;
  }
  const bool is_known = unknowns_.knows(expr, frame);
  const Value value = is_known ? evaluate_amount(*expr, frame) : 0;
  note(nullptr,
       {.name = std::string{name},
        .result = static_cast<int>(name == "repeat" ? std::max<Value>(value, 0) : value)},
       is_known);
}

void Rehearsal::sift(const Hook& hook, const Event& event, Value first) {
  const State& state = interpreter_.state;
  hide_drawn(event);
  for (const Rule& rule : hook.rules) {
    // Whether it fired this time says nothing of the next.
    const auto is_chance = [](const Expr* test) {
      return test != nullptr && (test->traits.rolls || test->traits.peeks);
    };
    is_sure_ &= state.holders[rule.rule_set.index] == 0 || !is_chance(rule.filter.condition);
  }
  const auto is_unknown = [&](const Reaction& reaction) {
    Frame frame;
    interpreter_.prepare(frame, 0);
    frame.event = &event;
    set_context(frame, reaction.owner, reaction.card);
    frame[kAmount] = reaction.stacks;
    const Rule& rule = *reaction.rule;
    return (rule.filter.only_own_card && !unknowns_.knows_card(reaction.card)) ||
           !unknowns_.knows(rule.filter.event_test, frame) ||
           !unknowns_.knows(rule.filter.condition, frame) || !unknowns_.knows(rule.operand, frame);
  };
  Array<Reaction>& reactions = interpreter_.reactions;
  const auto dropped =
      std::ranges::remove_if(reactions.begin() + first, reactions.end(), is_unknown);
  is_sure_ &= dropped.empty();
  reactions.erase(dropped.begin(), dropped.end());
}

Value Rehearsal::result(const Event& event, Slot slot, const Expr& expr, Frame& frame) {
  if (unknowns_.knows(&expr, frame)) {
    return evaluate(expr, frame);
  }
  is_sure_ = false;
  if (event.call != nullptr) {
    unknowns_.set_event_slots(*event.call, unknowns_.event_slots(event.call) | bit(slot));
  }
  return 0;
}

}  // namespace cardtree::rules
