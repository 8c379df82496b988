#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/tree.hpp"
#include "core/base/limits.hpp"
#include "core/rules/value.hpp"

/// Expressions, effects, rules and actions as the interpreter runs them: no name is left in them
/// but for messages.
namespace cardtree::rules {

struct Expr;
struct Frame;
struct Interpreter;

// Events and frames begin with the same three slots.
inline constexpr Slot kSource = 0;
inline constexpr Slot kTarget = 1;
/// The card whose effect this is.
inline constexpr Slot kVia = 2;
// An event, and the frame of a pack's action, go on with parameters and results.
inline constexpr Slot kFirstParam = 3;
inline constexpr Slot kEventSlots = kFirstParam + kMaxSlots;
// Where the engine's own actions (core/content/built_in.cpp) keep what is read outside their verbs.
/// Of `play_card`, and of `cast`.
inline constexpr Slot kPlayX = kFirstParam + 3;
inline constexpr Slot kCastX = kFirstParam + 1;
inline constexpr Slot kCastMove = kFirstParam + 2;
/// Of `move_card`.
inline constexpr Slot kMoveZone = kFirstParam + 1;
inline constexpr Slot kMoveDepth = kFirstParam + 2;
inline constexpr Slot kMoveShuffled = kFirstParam + 3;
/// Of `set` and `change`.
inline constexpr Slot kSetValue = kFirstParam + 1;
inline constexpr Slot kSetCard = kFirstParam + 2;
/// Of `hp_loss` and `trigger`: the action behind it.
inline constexpr Slot kByAction = kFirstParam + 1;
// The frame of a card, move or rule goes on with these.
inline constexpr Slot kOwner = 3;
/// The card on which the rule or effect is written.
inline constexpr Slot kSelf = 4;
/// A status's stacks, or a card's X.
inline constexpr Slot kAmount = 5;
inline constexpr Slot kFirstLocal = kEventSlots;

using Operation = Value (*)(const Expr&, Frame&);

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

struct Expr {
  Operation operation = nullptr;
  /// A constant, slot or index: the operation says which.
  Value value = 0;
  const Expr* first = nullptr;
  const Expr* second = nullptr;
  const Expr* third = nullptr;
  /// The frame slot that the operation reads, or binds each item to.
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
struct Event {
  const Action* action = nullptr;
  /// Null for the engine's own steps.
  const Call* call = nullptr;
  /// While recording: its node, and its first result in the tree's data.
  NodeIndex node = kNoNode;
  std::uint32_t first_result = 0;
  std::array<Value, kEventSlots> slots{};

  Value& operator[](Slot slot) { return slots[static_cast<std::size_t>(slot)]; }
  Value operator[](Slot slot) const { return slots[static_cast<std::size_t>(slot)]; }
};

/// An effect that names an action.
struct Call {
  struct Argument {
    Slot slot = 0;
    const Expr* value = nullptr;
  };

  /// With the constant arguments in place.
  Event prototype{};
  /// The others.
  std::vector<Argument> arguments{};
  const Expr* from = nullptr;
  /// A unit or a list of them. If null, the target is the frame's `target_slot`, or none if
  /// `target_mask` is 0.
  const Expr* to = nullptr;
  Slot target_slot = kTarget;
  Value target_mask = -1;
  /// With no `to`, it aims at its own source, which `from` may change.
  bool aims_at_source = false;
  /// A list for a first parameter that takes one card.
  const Expr* cards = nullptr;
  /// The locals that `as` names, or 0.
  Slot bound = 0;
  /// The call is skipped if its target is in this set and has fallen; bit 0 stands for none.
  Mask barred = 0;
  /// Holders whose rules come before the action; always on if an argument may be out of bounds.
  Mask gate = 0;
  /// Slots that must not be none.
  std::vector<Slot> needed{};
  const Json* site = nullptr;
};

struct Effect;
using Block = std::vector<Effect>;

/// Does an effect. False if the ones after it must not follow.
using Step = bool (*)(const Effect&, Frame&);

/// How closely a frame is watched, which decides the shortcuts that its steps may take.
using Pace = std::size_t;
inline constexpr Pace kUnwatched = 0;
inline constexpr Pace kRecorded = 1;
/// Explained, or with frozen amounts: no shortcuts at all.
inline constexpr Pace kWatched = 2;

struct Branch {
  /// A weight in millionths, or a condition.
  const Expr* test = nullptr;
  Block effects;
  const Json* site = nullptr;
};

/// The particulars of a `choose` or `choose_one`.
struct Question {
  const Expr* chooser = nullptr;
  /// Both null for exactly one item, which is then no list.
  const Expr* min = nullptr;
  const Expr* max = nullptr;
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
  /// By Pace.
  std::array<Step, 3> steps{};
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
};

/// The effects of one card, move, rule or action.
struct Body {
  Block effects{};
  /// The locals from `kFirstLocal` up to here start as 0.
  Slot locals_end = kFirstLocal;
};

/// A trigger, modifier or replacement, for one of the actions that it names.
struct Rule {
  /// Who holds it; also the order among one unit's rules.
  enum class Held : std::uint8_t { battle, unit, status, card };
  /// `event.source == owner` and `event.target == owner`, taken out of the condition.
  enum class Owner : std::uint8_t { anyone, is_source, is_target };
  /// One operand of the condition's `and`s, as written, to say why it did not fire.
  struct Clause {
    const Expr* test = nullptr;
    std::string source{};
  };

  Held held = Held::battle;
  Owner owner = Owner::anyone;
  /// `event.card == self`, taken out of the condition.
  bool only_own_card = false;
  /// `event.card`, taken out of the condition.
  bool needs_card = false;
  /// It hears actions on its own card in any zone.
  bool follows_card = false;
  /// Its place in `State::holders`, and for a card's rule the pile of the cards that bear it.
  Value holder = 0;
  /// A status's slot; else that of a value which is always 0.
  Slot stacks = 0;
  Mask zones = 0;
  /// A clause that only compares the event with a constant, and so is tested once; or null.
  const Expr* event_test = nullptr;
  /// What is left of the condition, or null.
  const Expr* condition = nullptr;

  // A modifier.
  Derivation::Step::Op op = Derivation::Step::Op::base;
  Slot param = 0;
  /// A whole number or a fraction; for a replacement, the unit to redirect to.
  const Expr* operand = nullptr;
  int stage = 0;
  /// It has one holder at most and no condition left, and it adds `stacks` to the first parameter
  /// or multiplies that by `constant`.
  bool is_simple = false;
  bool by_stacks = false;
  Fraction constant{};

  // A trigger or replacement. Its counters are slots in its holder's row.
  Body body{};
  bool defer = false;
  bool final = false;
  bool rationed = false;
  int limit = 0;
  int every = 0;
  int cooldown = 0;
  Slot fired_count = 0;
  Slot match_count = 0;
  Slot ready_turn = 0;

  int priority = 0;
  /// Sorts by definition and then by place in it, whatever was linked first.
  std::string rank{};
  /// The holder's bit in `State::present`.
  Mask presence = 0;
  const Definition* definition = nullptr;
  const Json* site = nullptr;
  std::vector<Clause> clauses{};
};

/// The rules that listen at one moment of one action.
struct Hook {
  /// Their holders' bits: unless one of them is in `State::present`, none can apply.
  Mask presence = 0;
  std::vector<Rule> rules{};
};

using Verb = void (*)(Interpreter&, Event&, const Frame& caller);

/// An action, native or not; or a derived value, which is like an action that only takes modifiers.
struct Action {
  enum class Aim : std::uint8_t { none, source, target, either };
  struct Parameter {
    std::string_view name{};
    Type type{};
    Value min = -kMaxNumber;
    /// Null if it is required.
    const Json* fallback = nullptr;
    /// It would give away a place in a secret zone, so trees and the history leave it out.
    bool secret = false;
  };

  struct Shown {
    /// With its role and name, and 0 for a value.
    Datum blank{};
    Slot slot = 0;
    Kind kind = Kind::integer;
    /// It is left out while it is 0 or none.
    bool is_optional = false;
  };

  Verb verb = nullptr;
  /// Holders whose modifiers, replacements or `before` triggers name it.
  Mask gate = 0;
  /// Holders whose `after` triggers wait for the verb to end; always on if it is remembered.
  Mask aftermath = 0;
  /// With no source, its target stands in as the source.
  bool self_sourced = false;
  bool phase = false;
  /// A phase with no effects. It takes nothing from the action budget.
  bool is_signal = false;
  /// Nothing before or after it needs its event, so the engine may skip making one.
  bool can_go_unheard = false;
  /// Some expression reads its history.
  bool remembered = false;
  /// For previews: it is a hit, and one that block stops.
  bool takes_hp = false;
  bool meets_block = false;
  /// No parameter but the first has a lower bound, which is `first_min`.
  bool bounds_only_first = false;
  Value first_min = INT64_MIN;
  /// The kind of its first parameter, unless that is a list.
  Kind leads_with = Kind::none;
  /// What `event.card` reads.
  Slot card_slot = kVia;
  Hook modifiers{};
  Hook replacements{};
  Hook before{};
  Hook after{};

  Body body{};
  /// A pack's own action's results, or a derived value's base.
  std::vector<const Expr*> outputs{};
  Aim aim = Aim::either;
  /// Parameters, then results, from `kFirstParam`.
  std::vector<Parameter> slots{};
  Slot param_count = 0;
  /// What each of its nodes starts as, and the parameters and results that they show.
  Node blank_node{};
  std::vector<Shown> shown_params{};
  std::vector<Shown> shown_results{};
  /// What a game's native action may perform.
  std::vector<const Action*> performs{};
  Value index = 0;
  const Definition* definition = nullptr;

  [[nodiscard]] const Parameter& at(Slot slot) const {
    return slots[static_cast<std::size_t>(slot - kFirstParam)];
  }
  [[nodiscard]] bool is_unheard() const { return (gate | aftermath) == 0; }
  [[nodiscard]] Slot params_end() const { return kFirstParam + param_count; }
  [[nodiscard]] Slot slots_end() const { return kFirstParam + static_cast<Slot>(slots.size()); }
};

}  // namespace cardtree::rules
