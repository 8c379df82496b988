#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/tree.hpp"
#include "core/base/limits.hpp"
#include "core/rules/ids.hpp"
#include "core/rules/operations.hpp"

/// Expressions, effects, rules and actions as the interpreter runs them. Names are left in them
/// only for messages. What the optimiser works out stands apart, in members called `fast`.
namespace cardtree::rules {

struct Interpreter;

// Events and frames begin with the same three slots.
inline constexpr Slot kSource = 0;
inline constexpr Slot kTarget = 1;
/// The card whose effect this is.
inline constexpr Slot kVia = 2;
// An event, and the frame of a pack's action, go on with parameters and results.
inline constexpr Slot kFirstParam = 3;
inline constexpr Slot kEventSlots = kFirstParam + kMaxSlots;
// The frame of a card, move or rule goes on with these.
inline constexpr Slot kOwner = 3;
/// The card on which the rule or effect is written.
inline constexpr Slot kSelf = 4;
/// A status's stacks, or a card's X.
inline constexpr Slot kAmount = 5;
inline constexpr Slot kFirstLocal = kEventSlots;

/// A row of slots, as events and frames have.
template <std::size_t Count>
struct Slots {
  std::array<Value, Count> slots;

  Value& operator[](Slot slot) {
    assert(slot >= 0 && slot < static_cast<Slot>(Count));
    return slots[static_cast<std::size_t>(slot)];
  }
  Value operator[](Slot slot) const {
    assert(slot >= 0 && slot < static_cast<Slot>(Count));
    return slots[static_cast<std::size_t>(slot)];
  }
  [[nodiscard]] Unit unit(Slot slot) const { return as_unit((*this)[slot]); }
  [[nodiscard]] Card card(Slot slot) const { return as_card((*this)[slot]); }
  [[nodiscard]] Unit source() const { return unit(kSource); }
  [[nodiscard]] Unit target() const { return unit(kTarget); }
  [[nodiscard]] Card via() const { return card(kVia); }
};

/// What an expression depends on, beside what the players see.
struct Traits {
  bool rolls = false;
  /// Reads the order of a secret zone.
  bool peeks = false;
  /// Reads the target, or what an earlier action did.
  bool follows_target = false;

  Traits& operator|=(const Traits& other) {
    rolls |= other.rolls;
    peeks |= other.peeks;
    follows_target |= other.follows_target;
    return *this;
  }
};

/// One node of a compiled expression. operation_table.hpp says what each operation reads of it.
struct Expr {
  Operation operation = Opcode::constant;
  /// A constant, slot or index.
  Value value = 0;
  const Expr* first = nullptr;
  const Expr* second = nullptr;
  const Expr* third = nullptr;
  /// The slot that the operation reads, or in which it puts each item of a list.
  Slot local = 0;
  Type type{};
  Traits traits{};
  /// The levels of operands beneath it.
  int height = 0;
  std::vector<const Expr*> items{};
  Location where{};
};

struct Call;

/// One action on one target, while it resolves.
struct Event : Slots<kEventSlots> {
  Event() : Slots{} {}
  /// An event that the engine itself sets off.
  Event(const Action& of, Unit source, Unit target) : action(&of) {
    slots[kSource] = source;
    slots[kTarget] = target;
    // In two parts, since one of this size is compiled to a string instruction that is slow to
    // start.
    std::fill_n(&slots[kVia], 3, 0);
    std::fill_n(&slots[kVia + 3], kEventSlots - kVia - 3, 0);
  }

  const Action* action = nullptr;
  /// Null for the engine's own steps.
  const Call* call = nullptr;
  /// While recording: its node, and its first result in the tree's data.
  NodeIndex node = kNoNode;
  std::uint32_t first_result = 0;
};

/// An effect that names an action.
struct Call {
  struct Argument {
    Slot slot = 0;
    const Expr* value = nullptr;
  };

  /// What each of its events starts as. It holds the action and the constant arguments.
  Event prototype{};
  /// The arguments that must be worked out each time.
  std::vector<Argument> arguments{};
  const Expr* from = nullptr;
  /// A unit or a list of them. If it is null, `default_target` gives the target.
  const Expr* to = nullptr;
  Slot target_slot = kTarget;
  /// All ones, or 0 for a call with no target: a mask, so that reading the target needs no test.
  Value target_mask = -1;
  /// With no `to`, it aims at its own source, which `from` may change.
  bool aims_at_source = false;
  /// A `play_card` that has `if_playable`.
  bool tests_playable = false;
  /// An `apply` or `remove` of `self`, in a rule of a status that has `instances`.
  bool names_own_instance = false;
  /// A list of cards, given for a first parameter that takes one card.
  const Expr* cards = nullptr;
  /// The first of the locals that `as` names, or 0.
  Slot bound = 0;
  /// The call is skipped if its target is in this set and in `State::fallen`.
  Mask skips_fallen = 0;
  /// As the action's own, and `kAlwaysPresent` too if an argument may be below its minimum.
  Mask heard_before = 0;
  /// The call is skipped if one of these slots is none.
  std::vector<Slot> needed{};
  const Json* site = nullptr;

  [[nodiscard]] const Action& action() const { return *prototype.action; }
  void aim_at_nobody() { target_mask = 0; }
  [[nodiscard]] bool aims_at_nobody() const { return target_mask == 0; }
};

struct Effect;
struct Instruction;

struct Block : std::vector<Effect> {
  /// The first instruction that the optimiser made of it. Null if it is empty, and if its
  /// instructions are part of an outer block's.
  const Instruction* entry = nullptr;
};

/// Which fast paths the effects of a frame may take.
enum class Mode : std::uint8_t {
  /// No tree is wanted: all of them.
  unrecorded,
  /// Those that write the same tree as the full path.
  recorded,
  /// None: the tree is being explained, a Watcher follows, or a cast reads a frozen state.
  full,
};

struct Branch {
  /// A weight in millionths, or a condition.
  const Expr* test = nullptr;
  Block effects;
  const Json* site = nullptr;
  /// For a branch to choose that has `for`: the list, and the local that holds the picked item.
  const Expr* items = nullptr;
  Slot local = 0;
};

/// Who answers a `choose` or `choose_one`, and how many picks it takes.
struct Question {
  const Expr* chooser = nullptr;
  /// Both null for exactly one item, which is then no list.
  const Expr* min = nullptr;
  const Expr* max = nullptr;
  /// As in Choice.
  std::string purpose{};
};

struct Effect {
  enum class Form : std::uint8_t {
    /// A call with one target, no `from`, no `as` and no list of cards.
    plain_call,
    call,
    /// A call to a phase with no effects, which matters only if a rule hears it.
    signal,
    branch,
    repeat,
    loop,
    for_each,
    let,
    random,
    batch,
    defer,
    choose,
    choose_one,
    stop,
  };

  Form form = Form::stop;
  /// Its instruction has a fast path.
  bool is_fast = false;
  /// The local that it binds, or 0. For `defer`, the end of the locals to keep.
  Slot local = 0;
  /// Its condition, count, list or value.
  const Expr* subject = nullptr;
  Call call{};
  Block body;
  Block otherwise;
  std::vector<Branch> branches;
  Question question{};
  const Json* site = nullptr;
  /// The definition in which it is written.
  const Definition* home = nullptr;

  [[nodiscard]] bool is_call() const {
    return form == Form::plain_call || form == Form::call || form == Form::signal;
  }
};

/// The effects of one card, move, rule or action.
struct Body {
  Block effects{};
  /// The locals from `kFirstLocal` up to here start as 0.
  Slot locals_end = kFirstLocal;
  /// For a `fixed` card or move: its effects may change what its later amounts read.
  bool needs_freezing = true;
};

/// A trigger, modifier or replacement, for one of the actions that it names.
struct Rule {
  /// What it is written on. This is also the order in which one unit's rules fire.
  enum class HeldBy : std::uint8_t { battle, unit, status, card };
  /// The part that its owner must have in an event.
  enum class Owner : std::uint8_t { anyone, is_source, is_target };

  /// Its `if`, split at each `and` so that the cheap tests come first. All must hold.
  struct Filter {
    /// `event.source == owner` or `event.target == owner`.
    Owner owner = Owner::anyone;
    /// `event.card == self`.
    bool only_own_card = false;
    /// `event.card`.
    bool needs_card = false;
    /// A comparison of the event with a constant, which is the same for every holder; or null.
    const Expr* event_test = nullptr;
    /// The rest, or null.
    const Expr* condition = nullptr;
  };

  /// One operand of its `if`'s `and`s, as written, to say why it did not fire.
  struct Clause {
    const Expr* test = nullptr;
    std::string source{};
  };

  /// How often a trigger or replacement may fire; 0 is no limit.
  struct Limits {
    bool any = false;
    int limit = 0;
    int every = 0;
    int cooldown = 0;
    /// Their counters, as slots in the row of whatever holds the rule.
    Slot fired_count = 0;
    Slot match_count = 0;
    Slot ready_turn = 0;
  };

  struct Fast {
    /// What `needs_card` and `event_test` ask of a slot of the event.
    enum class Test : std::uint8_t { nothing, is_set, equals, has_type, never, in_full };

    Test test = Test::nothing;
    Slot tested = 0;
    Value wanted = 0;
    /// For a modifier. It can apply only once to an event and has no condition. It either adds
    /// `addend` and its holder's slot `added` to the first parameter, or multiplies by `factor`.
    bool is_simple = false;
    bool adds = false;
    Slot added = 0;
    Value addend = 0;
    Fraction factor{};
  };

  HeldBy held_by = HeldBy::battle;
  RuleSet rule_set{};
  /// For a status's rule, the slot of its stacks in the unit's or the instance's row; else 0.
  Slot stacks = 0;
  /// For a card's rule: the zones in which it is active, and whether it also hears actions on its
  /// own card in any other zone.
  Mask zones = 0;
  bool follows_card = false;
  Filter filter{};

  // A modifier.
  Derivation::Step::Op op = Derivation::Step::Op::base;
  Slot param = 0;
  /// A whole number or a fraction; for a replacement, the unit to redirect to.
  const Expr* operand = nullptr;
  int stage = 0;
  Fast fast{};

  // A trigger or replacement.
  Body body{};
  bool defer = false;
  bool final = false;
  Limits limits{};

  int priority = 0;
  /// Orders rules of equal priority by definition and then as written, whatever was linked first.
  std::string rank{};
  const Definition* definition = nullptr;
  const Json* site = nullptr;
  std::vector<Clause> clauses{};
};

/// The rules that listen at one moment of one action.
struct Hook {
  /// The bits of their rule sets. Unless one of them is in `State::present`, none can apply.
  Mask presence = 0;
  std::vector<Rule> rules{};
  /// One of its rules asks for the type of the event's card.
  bool asks_card_type = false;
};

/// Carries an event out. `caller` is the frame of the effect that asked for it.
using VerbFunction = void(Interpreter&, Event&, const Frame& caller);
struct Verb;

/// An action's target when an effect has no `to`. `either` is the target if there is one, and else
/// the source.
enum class Aim : std::uint8_t { none, source, target, either };

/// An action, native or not; or a derived value, which is like an action that only takes modifiers.
struct Action {
  struct Parameter {
    std::string_view name{};
    Type type{};
    Value min = -kMaxNumber;
    /// Null if it is required.
    const Json* fallback = nullptr;
    /// It would give away a place in a secret zone, so trees and the history leave it out.
    bool secret = false;
  };

  struct Fast {
    /// The rule sets whose replacements or `before` triggers name it.
    Mask interrupters = 0;
    /// `kHasAuras` if its verb may change what modifiers on max_hp read; else 0.
    Mask unsettles = 0;
    /// The slots of its events that the history keeps: all but lists and secrets.
    Mask past_slots = 0;
    /// No parameter but the first has a lower bound, which is `first_min`.
    bool bounds_only_first = false;
    Value first_min = INT64_MIN;
  };

  /// What the recorder copies for each of its nodes.
  struct Record {
    struct Field {
      /// With its role and name, and 0 for a value.
      Datum blank{};
      Slot slot = 0;
      Kind kind = Kind::integer;
      /// It is left out while it is 0 or none.
      bool is_optional = false;
    };

    Node blank{};
    /// The kind of its first parameter, which gives the node's subject.
    Kind subject_kind = Kind::none;
    std::vector<Field> params{};
    std::vector<Field> results{};
  };

  VerbFunction* run = nullptr;
  /// The rule sets whose modifiers, replacements or `before` triggers name it.
  Mask heard_before = 0;
  /// The rule sets whose `after` triggers name it, and `kAlwaysPresent` too if it `has_history`.
  Mask heard_after = 0;
  /// With no source, its target stands in as the source.
  bool self_sourced = false;
  bool phase = false;
  /// A phase with no effects. It takes nothing from the action budget.
  bool is_signal = false;
  /// Some expression reads its history.
  bool has_history = false;
  /// Its verb's `is_possible` is asked before each event.
  bool is_tested = false;
  /// What `event.card` reads.
  Slot card_slot = kVia;
  Fast fast{};
  Hook modifiers{};
  Hook replacements{};
  Hook before{};
  Hook after{};

  /// Its row in the table of verbs; null for a pack's or a game's action.
  const Verb* verb = nullptr;
  Body body{};
  /// The results of a pack's action, or the base of a derived value.
  std::vector<const Expr*> outputs{};
  /// What a game's native action may perform.
  std::vector<const Action*> performs{};
  Aim aim = Aim::either;
  /// Parameters, then results, from `kFirstParam`.
  std::vector<Parameter> slots{};
  Slot param_count = 0;
  Record record{};
  Value index = 0;
  const Definition* definition = nullptr;

  [[nodiscard]] const Parameter& at(Slot slot) const {
    assert(slot >= kFirstParam && slot < slots_end());
    return slots[static_cast<std::size_t>(slot - kFirstParam)];
  }
  [[nodiscard]] bool is_heard_in(Mask present) const {
    return ((heard_before | heard_after) & present) != 0;
  }
  [[nodiscard]] bool is_unheard() const { return (heard_before | heard_after) == 0; }
  [[nodiscard]] Slot params_end() const { return kFirstParam + param_count; }
  [[nodiscard]] Slot slots_end() const { return kFirstParam + static_cast<Slot>(slots.size()); }
};

}  // namespace cardtree::rules
