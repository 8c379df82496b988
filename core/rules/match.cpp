#include "core/rules/match.hpp"

#include "core/language/link.hpp"
#include "core/rules/actions.hpp"
#include "core/rules/changes.hpp"
#include "core/rules/choices.hpp"
#include "core/rules/deaths.hpp"
#include "core/rules/effects.hpp"
#include "core/rules/plays.hpp"
#include "core/rules/reactions.hpp"
#include "core/rules/recorder.hpp"
#include "core/rules/setup.hpp"
#include "core/rules/shortcuts.hpp"
#include "core/rules/state_json.hpp"

namespace cardtree::rules {
namespace {

[[gnu::noinline]] void perform_for_engine(Machine& machine, Event event) {
  Frame engine;
  machine.prepare(engine, kEnding);
  perform(machine, event, engine);
}

[[gnu::noinline]] void run_sandbox(Machine& machine, Unit hero) {
  const State& state = machine.state;
  Frame frame;
  machine.prepare(frame, 0);
  speak_as(frame, hero, 0);
  for (const Unit enemy : state.rows[1].all()) {
    frame[kTarget] = frame[kTarget] == 0 && state.standing(enemy) ? enemy : frame[kTarget];
  }
  run(machine.program->sandbox_body, frame);
}

/// Drains the queue, and decides the result if a side has fallen.
[[gnu::noinline]] void wind_up(Machine& machine) {
  State& state = machine.state;
  drain_deferred(machine, 0, 0);
  if ((state.fallen & kEnding) != 0) {
    state.fallen &= ~kEnding;
    state.outcome = verdict(state);
    if (state.outcome != Outcome::ongoing) {
      set_battle_field(machine, "result", 0, static_cast<Value>(state.outcome));
    }
  }
}

bool needs_no_event(const Machine& machine, const Action& action) {
  return action.can_go_unheard && machine.pace == kUnwatched;
}

void end_round(Machine& machine) {
  const Action& action = *machine.program->known.end_round;
  if (needs_no_event(machine, action)) {
    run_unheard<kUnwatched>(machine, action, nullptr, kEnding, {});
  } else {
    perform_for_engine(machine, event_for(action, 0, 0));
  }
}

void begin_order(Machine& machine, const Order& order) {
  const Landmarks& known = machine.program->known;
  if (order.kind == Order::Kind::play) {
    ++machine.state.cards_played;
    Event play = event_for(*known.play_card, order.hero, order.target);
    play[kFirstParam] = order.card;
    if (needs_no_event(machine, *known.play_card)) {
      --machine.actions_left;
      resolve_play(machine, play);
    } else {
      perform_for_engine(machine, play);
    }
  } else if (order.kind == Order::Kind::end && needs_no_event(machine, *known.end_turn)) {
    --machine.actions_left;
    machine.state.unit(order.hero, kEnded) = 1;
  } else if (order.kind == Order::Kind::end) {
    perform_for_engine(machine, event_for(*known.end_turn, order.hero, order.hero));
  } else if (order.kind == Order::Kind::start) {
    perform_for_engine(machine, event_for(*known.start_battle, 0, 0));
    lay_out_piles(machine);
  } else {
    run_sandbox(machine, order.hero);
  }
}

/// Records the changes that lead back to an earlier state with the same units and cards.
void record_return(Machine& machine, const State& earlier) {
  const Program& program = *machine.program;
  const State& state = machine.state;
  for (const Variable& variable : program.variables) {
    for_each_holder(state, variable, [&](Value which) {
      if (!variable.shown_as.empty()) {
        set_variable(machine, variable, which, earlier.cell(variable, which));
      }
    });
  }
  for (Unit unit = 1; unit < state.unit_count; ++unit) {
    set_intent(machine, unit, earlier.unit(unit, kIntent), earlier.unit(unit, kAim));
    for (const Value status : program.statuses_in_order) {
      const Status& linked = program.statuses[status];
      set_stacks(machine, unit, linked, earlier.unit(unit, linked.slot));
    }
    for (Value zone = 1; zone < state.zone_count; ++zone) {
      const Value pile = state.pile(unit, zone);
      const auto cards = earlier.piles[pile];
      for (std::size_t place = 0; place < cards.size(); ++place) {
        const Card card = cards[place];
        const bool is_there = state.pile_of(card) == pile;
        if (!is_there || (!program.zones[zone].secret && state.piles[pile][place] != card)) {
          const Value above =
              state.piles.size(pile) - static_cast<Value>(place) - (is_there ? 1 : 0);
          move_card(machine, card, {unit, zone, std::max<Value>(0, above)});
        }
      }
    }
  }
  for (Card card = 1; card < state.cards.count(); ++card) {
    for (Value keyword = 1; keyword < program.keywords.count(); ++keyword) {
      set_keyword(machine, card, keyword, earlier.has(card, program.keywords[keyword]));
    }
  }
}

}  // namespace

Unit carry_out(Machine& machine, const Order& order) {
  const State& state = machine.state;
  machine.begin_command();
  begin_order(machine, order);
  while (true) {
    if ((state.fallen & kEnding) != 0 || !machine.deferred.empty()) {
      wind_up(machine);
      if (state.outcome != Outcome::ongoing) {
        return 0;
      }
    }
    if (const Unit next = first_to_act(state); next != 0) {
      return next;
    }
    end_round(machine);
  }
}

Match::Match(Encounter from) : encounter(std::move(from)) { machine.program = &program(); }

Match::Match(const Match& other) : Match(other.encounter) { *this = other; }

Match& Match::operator=(const Match& other) {
  if (this == &other) {
    return *this;
  }
  if (&program() != &other.program()) {
    encounter = other.encounter;
    machine.program = &program();
  }
  machine.state = other.machine.state;
  waiting = other.waiting;
  if (waiting) {
    before = other.before;
  }
  revealed_secrets = other.revealed_secrets;
  return *this;
}

Machine& Match::reader() {
  machine.recover();
  return machine;
}

Result<void> Match::set_up(std::uint64_t seed) {
  waiting.reset();
  try {
    populate(machine, seed);
  } catch (const Fault& fault) {
    return fault.diagnostic;
  }
  return {};
}

std::optional<Diagnostic> Match::attempt(Waiting command, Detail detail, ActionTree& tree) {
  std::optional<Recorder> recorder;
  if (detail != Detail::none) {
    recorder.emplace(machine, tree, detail, command.order.hero);
    tree.names = std::make_shared<Encounter>(encounter);
  }
  machine.recover();
  machine.answers = command.answers;
  machine.policy = nullptr;
  machine.resampled.reset();
  std::optional<Pause> pause;
  try {
    carry_out(machine, command.order);
  } catch (Pause& stop) {
    pause = std::move(stop);
  } catch (const Fault& fault) {
    machine.answers = {};
    return fault.diagnostic;
  }
  machine.answers = {};
  if (recorder) {
    recorder->finish();
  }
  revealed_secrets = machine.peeked || !(state().generators == before.generators);
  waiting.reset();
  if (pause) {
    // No change takes a card, a unit or a turn away again.
    const bool can_be_undone =
        state().cards.size() == before.cards.size() && state().unit_count == before.unit_count &&
        state().joints.size() == before.joints.size() && state().turn == before.turn;
    pause->choice.can_cancel =
        can_be_undone && !revealed_secrets && command.order.hero == pause->choice.hero + 1;
    command.pause = std::move(*pause);
    command.resampled.reset();
    waiting = std::move(command);
  }
  return std::nullopt;
}

Result<void> Match::begin(const Order& order, Detail detail, ActionTree& tree) {
  before = machine.state;
  if (std::optional<Diagnostic> fault = attempt({order}, detail, tree)) {
    machine.state = before;
    return std::move(*fault);
  }
  return {};
}

Result<void> Match::answer(std::vector<int> picks, Detail detail, ActionTree& tree) {
  Waiting command = *waiting;
  command.answers.push_back({std::move(picks), command.resampled});
  State paused = std::exchange(machine.state, before);
  if (std::optional<Diagnostic> fault = attempt(std::move(command), detail, tree)) {
    machine.state = std::move(paused);
    return std::move(*fault);
  }
  return {};
}

void Match::cancel(Detail detail, ActionTree& tree) {
  if (detail != Detail::none) {
    Recorder recorder{machine, tree, detail, waiting->order.hero};
    tree.names = std::make_shared<Encounter>(encounter);
    record_return(machine, before);
    recorder.finish();
  }
  machine.state = before;
  if (waiting->resampled) {
    resample_secrets(program(), machine.state, *waiting->resampled, {});
  }
  waiting.reset();
  revealed_secrets = false;
}

void Match::finish_waiting(Generator& policy) {
  const Waiting command = *std::exchange(waiting, std::nullopt);
  machine.state = before;
  machine.recover();
  machine.answers = command.answers;
  machine.resampled = command.resampled;
  machine.policy = &policy;
  carry_out(machine, command.order);
  machine.answers = {};
  machine.resampled.reset();
}

Result<void> Match::admit_sandbox(const Json& given) {
  const Json effect = given.is_array() ? given : Json::array({given});
  const Program& old = program();
  LinkRequest request{old.battle, old.overrides, old.sandbox};
  if (!request.sandbox.empty() && request.sandbox.back() == effect) {
    return {};
  }
  std::erase(request.sandbox, effect);
  request.sandbox.push_back(effect);
  const Result<Encounter> relinked = link(old.content, std::move(request));
  if (!relinked) {
    return relinked.errors();
  }
  Result<State> carried =
      state_from_json(relinked->program(), state_to_json(old, state(), Secrets::kept));
  if (!carried) {
    return carried.errors();
  }
  machine.state = *std::move(carried);
  encounter = *relinked;
  machine.program = &program();
  return {};
}

void announce_new_variables(const Match& old, const Match& relinked, ActionTree& tree) {
  if (tree.nodes.empty()) {
    return;
  }
  Match blank{relinked.encounter};
  State& state = blank.machine.state = relinked.before;
  ActionTree defaults;
  Recorder recorder{blank.machine, defaults, Detail::tree, 0};
  for (const Variable& variable : relinked.program().variables) {
    if (std::ranges::count(old.program().variables, variable.key, &Variable::key) == 0) {
      for_each_holder(state, variable, [&](Value which) {
        state.cell(variable, which) = 0;
        set_variable(blank.machine, variable, which, variable.initial);
      });
    }
  }
  recorder.finish();
  tree.changes.insert(tree.changes.begin(), defaults.changes.begin(), defaults.changes.end());
}

}  // namespace cardtree::rules
