#include "core/battle/match.hpp"

#include "core/rules/changes.hpp"
#include "core/rules/choices.hpp"
#include "core/rules/conceal.hpp"
#include "core/rules/random_policy.hpp"
#include "core/rules/recorder.hpp"
#include "core/rules/seats.hpp"
#include "core/rules/setup.hpp"

namespace cardtree::rules {
namespace {

/// Records the changes that lead back to an earlier state with the same units and cards.
void record_return(Interpreter& interpreter, const State& earlier) {
  const Program& program = *interpreter.program;
  const State& state = interpreter.state;
  for (const Variable& variable : program.variables) {
    for_each_holder(state, variable, [&](Value which) {
      if (!variable.shown_as.empty()) {
        set_variable(interpreter, variable, which, earlier.cell(variable, which));
      }
    });
  }
  for (Unit unit = kFirstUnit; unit < as_unit(state.unit_count); ++unit) {
    set_intent(interpreter, unit, earlier.unit(unit, kIntent), as_unit(earlier.unit(unit, kAim)));
    for (const Value status : program.statuses_in_order) {
      const Status& linked = program.statuses[status];
      set_stacks(interpreter, unit, linked, earlier.unit(unit, linked.slot));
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
          move_card(interpreter, card, {unit, zone, std::max<Value>(0, above)});
        }
      }
    }
  }
  for (const Row& row : earlier.rows) {
    for (Value place = 0; place < row.size; ++place) {
      move_unit(interpreter, row.units.at(place), place);
    }
  }
  for (Card card = kFirstCard; card < as_card(state.cards.count()); ++card) {
    for (Value keyword = 1; keyword < program.keywords.count(); ++keyword) {
      set_keyword(interpreter, card, keyword, earlier.has(card, program.keywords[keyword]));
    }
  }
}

}  // namespace

void TreeSize::make_room_in(ActionTree& tree) const {
  tree.nodes.reserve(nodes);
  tree.data.reserve(data);
  tree.changes.reserve(changes);
}

void TreeSize::cover(const ActionTree& tree) {
  constexpr std::size_t kMost = 512;
  nodes = std::min(std::max(nodes, tree.nodes.size()), kMost);
  data = std::min(std::max(data, tree.data.size()), kMost);
  changes = std::min(std::max(changes, tree.changes.size()), kMost);
}

Match::Match(Encounter from) : encounter(std::move(from)) { interpreter.program = &program(); }

Match::Match(const Match& other) : Match(other.encounter) { *this = other; }

Match& Match::operator=(const Match& other) {
  if (this == &other) {
    return *this;
  }
  if (&program() != &other.program()) {
    encounter = other.encounter;
    interpreter.program = &program();
  }
  interpreter.state = other.interpreter.state;
  waiting = other.waiting;
  if (waiting) {
    before = other.before;
  }
  revealed_secrets = other.revealed_secrets;
  return *this;
}

Interpreter& Match::reader() {
  interpreter.recover();
  return interpreter;
}

Result<void> Match::set_up(std::uint64_t seed) {
  waiting.reset();
  try {
    populate(interpreter, seed);
  } catch (const Fault& fault) {
    return fault.diagnostic;
  }
  return {};
}

std::optional<Diagnostic> Match::attempt(Waiting command, Detail detail, ActionTree& tree) {
  std::optional<Recorder> recorder;
  const bool ends_turn = command.order.kind == Order::Kind::end;
  if (detail != Detail::none) {
    if (ends_turn) {
      longest_turn_.make_room_in(tree);
    }
    recorder.emplace(interpreter, tree, detail, command.order.hero);
    tree.names = encounter.owner_of_names();
  }
  interpreter.recover();
  interpreter.answers = command.answers;
  interpreter.policy = nullptr;
  interpreter.resampled.reset();
  try {
    carry_out(interpreter, command.order);
  } catch (const Fault& fault) {
    if (!interpreter.is_paused) {
      interpreter.answers = {};
      return fault.diagnostic;
    }
  }
  interpreter.answers = {};
  if (recorder) {
    recorder->finish();
    if (ends_turn) {
      longest_turn_.cover(tree);
    }
  }
  stop_waiting();
  const bool is_paused = interpreter.is_paused;
  if (is_paused) {
    return_to_pause(interpreter);
  }
  note_secrets();
  if (is_paused) {
    wait_with(std::move(command));
  }
  return std::nullopt;
}

void Match::note_secrets() {
  // Where things are hidden, even that no rule answered a play tells something.
  revealed_secrets = program().visibility.hides || interpreter.peeked ||
                     !(state().generators == before.generators);
}

void Match::wait_with(Waiting command) {
  // No change takes a card, a unit or a turn away again.
  const bool can_be_undone =
      state().cards.size() == before.cards.size() && state().unit_count == before.unit_count &&
      state().departed.size() == before.departed.size() &&
      state().joined_cards.size() == before.joined_cards.size() && state().turn == before.turn;
  command.pause = std::move(interpreter.pause);
  Choice& choice = command.pause.choice;
  choice.can_cancel =
      can_be_undone && !revealed_secrets && command.order.hero == seat_unit(state(), choice.hero);
  command.resampled.reset();
  waiting = std::move(command);
}

void Match::stop_waiting() {
  if (waiting && !interpreter.is_paused) {
    interpreter.pause = std::move(waiting->pause);
  }
  waiting.reset();
}

Result<void> Match::restart(std::uint64_t seed, TreeReader* reader, Generator* policy) {
  stop_waiting();
  interpreter.answers = {};
  interpreter.resampled.reset();
  interpreter.policy = policy;
  try {
    populate(interpreter, seed);
    if (has_asked_at_start_) {
      before = interpreter.state;
    }
    reader == nullptr ? carry_out(interpreter, {}) : carry_out_recorded(interpreter, {}, *reader);
  } catch (const Fault& fault) {
    if (!interpreter.is_paused) {
      return fault.diagnostic;
    }
  }
  if (interpreter.is_paused) {
    if (!std::exchange(has_asked_at_start_, true)) {
      return restart(seed, reader, policy);
    }
    return_to_pause(interpreter);
    note_secrets();
    wait_with({});
  }
  return {};
}

Result<void> Match::begin(const Order& order, Detail detail, ActionTree& tree) {
  before = interpreter.state;
  if (std::optional<Diagnostic> fault = attempt({order}, detail, tree)) {
    interpreter.state = before;
    return std::move(*fault);
  }
  return {};
}

Result<void> Match::answer(std::vector<int> picks, Detail detail, ActionTree& tree) {
  Waiting command = *waiting;
  command.answers.push_back({std::move(picks), command.resampled});
  std::swap(paused_, interpreter.state);
  interpreter.state = before;
  if (std::optional<Diagnostic> fault = attempt(std::move(command), detail, tree)) {
    std::swap(paused_, interpreter.state);
    return std::move(*fault);
  }
  return {};
}

void Match::cancel(Detail detail, ActionTree& tree) {
  if (detail != Detail::none) {
    Recorder recorder{interpreter, tree, detail, waiting->order.hero};
    tree.names = encounter.owner_of_names();
    record_return(interpreter, before);
    recorder.finish();
  }
  interpreter.state = before;
  if (waiting->resampled) {
    resample_state(program(), interpreter.state, *waiting->resampled, nullptr);
  }
  waiting.reset();
  revealed_secrets = false;
}

void Match::resample(Resampling resampling) {
  resample_state(program(), interpreter.state, resampling, waiting ? &waiting->pause : nullptr);
  if (!waiting) {
    return;
  }
  // The command is run again from `before`, which still holds what an earlier guess replaced.
  if (!resampling.viewer && waiting->resampled) {
    resampling.viewer = waiting->resampled->viewer;
  }
  waiting->resampled = resampling;
  for (Choice::Option& option : waiting->pause.choice.options) {
    if (option.card && resampling.viewer) {
      option.definition = program().cards[state().cards[state().find(*option.card)].def].definition;
      option.label = option.definition->id;
    }
  }
}

void Match::finish_waiting(Generator& policy) {
  const Waiting command{waiting->order, std::move(waiting->answers), {}, waiting->resampled};
  stop_waiting();
  interpreter.state = before;
  interpreter.recover();
  interpreter.answers = command.answers;
  interpreter.resampled = command.resampled;
  interpreter.policy = &policy;
  carry_out(interpreter, command.order);
  interpreter.answers = {};
  interpreter.resampled.reset();
}

}  // namespace cardtree::rules
