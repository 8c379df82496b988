#pragma once

#include <deque>
#include <optional>

#include "cardtree/battle.hpp"
#include "core/rules/state.hpp"

namespace cardtree::rules {

class Chooser;
class Recorder;
class Watcher;

/// Thrown when the rules go wrong. The command is undone.
struct Fault {
  Diagnostic diagnostic;
};

/// What a command stopped at, because a hero had to be asked and no answer was at hand.
struct Pause {
  Choice choice;
  /// The options that the players now know the places of in a secret zone.
  std::vector<Card> revealed;
};

/// The arguments of `Battle::resample`.
struct Resampling {
  std::uint64_t seed = 0;
  std::optional<Viewer> viewer{};
};

/// A hero's answer to one choice of the command in hand.
struct Answer {
  std::vector<int> picks{};
  /// How the battle was resampled while it waited for this.
  std::optional<Resampling> resampled{};
};

/// Where a list of effects or an expression runs. Slots are left unset until they are needed.
struct Frame : Slots<kFirstLocal + kMaxLocals> {
  Interpreter* interpreter;
  /// What expressions read: the interpreter's state, or `frozen` while an amount is worked out.
  const State* state;
  /// The state when a `fixed` card or move was cast, or null.
  State* frozen;
  /// In a rule, the action that set it off.
  const Event* event;
  /// Its effects stop when any of these bits is in `State::fallen`.
  Mask stops_with;
  Mode mode;
  /// How the block that ran last ended.
  bool was_stopped;

  [[nodiscard]] Unit owner() const { return unit(kOwner); }
  [[nodiscard]] Card self() const { return card(kSelf); }
};

/// A rule that has fired and not yet run.
struct Reaction {
  const Rule* rule = nullptr;
  Unit owner = kNoUnit;
  Card card = kNoCard;
  std::int32_t stacks = 0;
  /// As in Frame.
  Mask stops_with = 0;
  /// Among several events, which one set it off.
  Value staged = 0;
};

/// A reaction or a `defer` that waits for the end of a card play or phase.
struct Deferred {
  Reaction reaction{};
  Event event{};
  /// For a `defer`: the effect, and its frame's slots in `Interpreter::kept_slots`.
  const Effect* effect = nullptr;
  Value kept = 0;
};

/// A state, and the scratch space in which one command resolves on it. Only `state` outlives the
/// command; the rest keeps its memory so that a warm interpreter allocates nothing.
struct Interpreter {
  /// Drops what a fault or a pause left behind, and begins a command.
  void recover();
  /// Restores the budgets.
  void begin_command() {
    actions_left = kMaxActions;
    steps_left = kMaxSteps;
    lists_used = 0;
    fallen_at_start = state.fallen;
  }

  /// Has the next action followed by a look at each unit's max HP, if any modifier is on that.
  void doubt_auras() { unsettled |= program->has_auras ? kHasAuras : 0; }

  void spend_actions(const Json* site, Value count) {
    actions_left -= count;
    if (actions_left < 0) [[unlikely]] {
      exceed_actions(site);
    }
  }
  void spend_action(const Json* const& site) {
    if (--actions_left < 0) [[unlikely]] {
      exceed_actions(site);
    }
  }
  void spend_action(const Event& event) {
    if (--actions_left < 0) [[unlikely]] {
      exceed_actions(event.call != nullptr ? event.call->site : nullptr);
    }
  }
  void spend_steps(Value steps, const Location& where) {
    steps_left -= steps;
    if (steps_left < 0) [[unlikely]] {
      exceed_steps(where);
    }
  }
  [[noreturn]] void exceed_actions(const Json* site) const;
  [[noreturn]] static void exceed_steps(const Location& where);

  /// Throws a Fault unless the depth limit and the stack allow one more level.
  void check_depth(const Json* site) const;

  /// Room for a list, whose items are unset. `allocate` spends a step on each item.
  List allocate(Value count, const Location& where) {
    spend_steps(count, where);
    return reserve(count);
  }
  List reserve(Value count) {
    assert(count >= 0);
    const List list{lists_used, count};
    lists_used += count;
    if (lists_used >= lists_room) [[unlikely]] {
      grow_lists();
    }
    return list;
  }
  std::int32_t& item(List list, Value place) { return lists[list.start + place]; }
  void grow_lists();

  /// Fills in all but the slots. A fast path names its Mode, which is the interpreter's.
  template <Mode InMode = Mode::full>
  void prepare(Frame& frame, Mask stops_with) {
    frame.interpreter = this;
    frame.state = &state;
    frame.frozen = nullptr;
    frame.event = nullptr;
    frame.stops_with = stops_with;
    frame.mode = InMode == Mode::full ? mode : InMode;
  }
  /// The generator for what this unit does.
  Generator& generator_for(Unit unit) {
    return state.is_enemy(unit) ? state.generators.enemies : state.generators.heroes;
  }

  const Program* program = nullptr;
  State state{};
  /// Null unless a tree is wanted.
  Recorder* recorder = nullptr;
  Mode mode = Mode::unrecorded;

  Value actions_left = 0;
  Value steps_left = 0;
  /// The rules, casts and actions that are running, outermost first.
  Value depth = 0;
  /// From this depth on, each new level calls `check_depth`.
  Value checked_depth = 0;
  std::array<const Json*, kMaxDepth> running{};
  /// How many batches are open. While one is, events wait in `held_events` and deaths in
  /// `unsettled`.
  Value open_batches = 0;
  /// What `settle` has still to do: the units that have just fallen, and two flags.
  Mask unsettled = 0;
  /// The fallen whose `die` is still to come.
  Mask dying = 0;
  Mask fallen_at_start = 0;
  /// What an action such as `win` has decided, until the command ends.
  Outcome verdict = Outcome::ongoing;
  /// Whether the order of a secret zone has been read.
  bool peeked = false;

  Array<std::int32_t> lists = Array<std::int32_t>(1);
  Value lists_used = 0;
  Value lists_room = 1;
  Array<Event> held_events{};
  /// Events of the open batches and of actions with several targets.
  Array<Event> staged{};
  Array<Reaction> reactions{};
  /// Replacements that are running, or have redirected the action in hand.
  Array<Reaction> replacing{};
  Array<Deferred> deferred{};
  /// The frames of the `defer`s in that queue, and the weights of a pick that is being made.
  Array<Value> kept_slots{};
  /// One for each `fixed` cast that is running, and spares.
  std::vector<std::unique_ptr<State>> frozen{};
  std::size_t frozen_used = 0;
  /// In a run, the state that the last battle left; kept for its memory.
  std::unique_ptr<State> last_battle{};

  /// Answers the command's choices in order. When they run out `policy` picks, if there is one.
  std::span<const Answer> answers{};
  std::size_t answers_used = 0;
  Generator* policy = nullptr;
  /// If it is not null, it picks in place of `policy`.
  Chooser* chooser = nullptr;
  /// How to resample the secrets once the answers run out.
  std::optional<Resampling> resampled{};
  /// Whether the command has stopped at a choice. choices.cpp says how.
  bool is_paused = false;
  Pause pause{};
  std::unique_ptr<State> paused_state{};
  bool peeked_at_pause = false;
  /// Null unless this is a copy on which a preview is made.
  Watcher* watcher = nullptr;
};

/// Counts one level of nesting for as long as it lives.
class Nesting {
 public:
  Nesting(Interpreter& interpreter, const Json* site) : interpreter_(interpreter) {
    if (interpreter.depth >= interpreter.checked_depth) [[unlikely]] {
      interpreter.check_depth(site);
    }
    interpreter.running[static_cast<std::size_t>(interpreter.depth++)] = site;
  }
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;
  ~Nesting() { --interpreter_.depth; }

 private:
  Interpreter& interpreter_;
};

/// Whether the interpreter records. A fast mode settles that while compiling.
template <Mode InMode = Mode::full>
[[gnu::always_inline]] inline bool records(const Interpreter& interpreter) {
  assert(InMode == Mode::full || (InMode == Mode::recorded) == (interpreter.recorder != nullptr));
  return InMode == Mode::full ? __builtin_expect(interpreter.recorder != nullptr, 0) != 0
                              : InMode == Mode::recorded;
}

inline Value evaluate(const Expr& expr, Frame& frame) { return expr.operation(expr, frame); }

[[noreturn]] void fail(const Location& where, std::string message, std::string hint = {});
/// Where an event's effect was written, or nowhere.
const Location& place_of(const Event& event);
[[noreturn]] void overflow(const Location& where);

/// The number, unless it is past the limit.
inline Value checked(Value number, const Location& where) {
  if (number > kMaxNumber || number < -kMaxNumber) [[unlikely]] {
    overflow(where);
  }
  return number;
}

/// A set of units as a list: the heroes' row, then the enemies'. It spends no steps.
inline List list_in_order(Interpreter& interpreter, Mask units) {
  List list = interpreter.reserve(interpreter.state.unit_count);
  std::int32_t* const first = &interpreter.item(list, 0);
  std::int32_t* next = first;
  for (const Row& row : interpreter.state.rows) {
    if ((row.members & units) == 0) {
      continue;
    }
    for (const Unit unit : row.all()) {
      if (has_bit(units, unit)) {
        *next++ = unit;
      }
    }
  }
  list.count = next - first;
  return list;
}

/// Fills a frame for what is written on a card, or on a unit if the card is none.
inline void set_context(Frame& frame, Unit owner, Card card, Unit target = kNoUnit) {
  frame[kSource] = owner;
  frame[kTarget] = target;
  frame[kVia] = 0;
  frame[kOwner] = owner;
  frame[kSelf] = card;
  frame[kAmount] = 0;
}

}  // namespace cardtree::rules
