#pragma once

#include <algorithm>
#include <deque>
#include <memory>
#include <optional>

#include "cardtree/content.hpp"
#include "core/rules/instruction.hpp"
#include "core/rules/run_code.hpp"
#include "core/rules/visibility.hpp"

namespace cardtree::rules {

struct State;

/// The slots that begin every unit's row. Statuses and variables follow.
enum UnitSlot : Slot {  // NOLINT(performance-enum-size): it stands wherever a Slot does
  kAlwaysZero,
  kHp,
  kMaxHp,
  kBlock,
  kDead,
  kGone,
  kEnded,
  /// Before modifiers.
  kBaseMaxHp,
  kIntent,
  kAim,
  kLastMove,
  kStreak,
  /// Its place in its cycle of moves, and the phase whose cycle that is.
  kCursor,
  kPhase,
  kKiller,
  kSide,
  kUnitDef,
  kFixedUnitSlots,
};

/// The slots that begin every card's row. Keywords and variables follow.
enum CardSlot : Slot {  // NOLINT(performance-enum-size): as above
  kLevel,
  /// The levels that go back to the deck.
  kKeptLevel,
  kFixedCardSlots,
};

enum class On : std::uint8_t { unit, card, battle };

/// A named slot: one of the engine's, a declared variable, a definition's own, or a rule's counter.
struct Variable {
  enum class Lasts : std::uint8_t { turn, battle, run };

  On on = On::unit;
  Slot slot = 0;
  Kind type = Kind::integer;
  Lasts lasts = Lasts::battle;
  Audience visible_to = Audience::everyone;
  Value initial = 0;
  Value min = -kMaxNumber;
  Value max = kMaxNumber;
  /// Its name in hashes and saved states. It does not depend on what else was linked.
  std::string key{};
  /// Its name in snapshots and trees; empty if they leave it out.
  std::string_view shown_as{};
  /// For a card's own variable, that card; no other shows it.
  Value card_def = 0;
  /// For a card's own variable, the pile that lists the copies of that card; else 0.
  Value bearers = 0;
  /// For a unit's own variable, that unit's identity.
  Value unit_def = 0;
  /// Null unless it is in the section `variables`.
  const Definition* definition = nullptr;
  /// What the recorder copies for each change to it.
  Change blank_change{};
};

/// What cards, statuses and units share.
struct LinkedDefinition {
  const Definition* definition = nullptr;
  std::vector<Value> keywords{};
  RuleSet rule_set{};

  [[nodiscard]] bool has(Value keyword) const {
    return std::ranges::find(keywords, keyword) != keywords.end();
  }
};

/// One entry of a card's `targets`.
struct NamedTarget {
  /// A list. It reads the earlier picks from the frame's first locals.
  const Expr* options = nullptr;
  /// The card's variable that keeps the pick.
  Value variable = 0;
  Kind kind = Kind::unit;
};

/// One entry of a card's `costs`.
struct FurtherCost {
  Value variable = 0;
  /// A unit or card; null for a variable of the battle.
  const Expr* holder = nullptr;
  const Expr* amount = nullptr;
};

/// A sign in a card's row that it may behave unlike a new copy of its definition:
/// some of the `bits` of this slot differ from the `usual` ones.
struct CardMark {
  Slot slot = 0;
  std::int32_t bits = -1;
  std::int32_t usual = 0;
};

struct CardDef : LinkedDefinition {
  enum class Target : std::uint8_t { none, enemy, ally, any };
  /// What `upgrades` can replace.
  struct Level {
    std::vector<Value> keywords{};
    Target target = Target::none;
  };

  struct Fast {
    /// Unless one of these rule sets is present or the copy has a price mark, it costs `base_cost`.
    Mask cost_rules = kAlwaysPresent;
    /// Likewise, it can be played just when its owner has `least_funds` in `funds_slot`.
    Mask play_rules = kAlwaysPresent;
    Value least_funds = 0;
    Slot funds_slot = kAlwaysZero;
    /// Its cost is a constant, and it has no other terms.
    bool is_plainly_priced = false;
    /// Every copy takes no target; or every copy takes an enemy, and has no `target_if`.
    bool never_aims = false;
    bool aims_at_any_enemy = false;
    const Variable* resource = nullptr;
    /// The one `move_card` that `finish_card` comes to for a copy without `finish_mark`; or null.
    const Call* finish = nullptr;
    CardMark finish_mark{};
  };

  Fast fast{};
  /// At level 0; `target_kind` gives a copy's.
  Target target = Target::none;
  bool spends_all = false;
  bool fixed = false;
  /// It stays where it is when it is played: an ability, or a playable relic.
  bool is_ability = false;
  /// It has a `cooldown`, a `limit` or `costs`.
  bool has_terms = false;
  /// Its cost, if `cost` is null.
  Value base_cost = 0;
  const Expr* cost = nullptr;
  const Expr* playable = nullptr;
  const Expr* target_if = nullptr;
  /// The variable that pays, and its slot.
  Value resource = 0;
  Slot resource_slot = kAlwaysZero;
  Value type = 0;
  Value max_level = 0;
  int cooldown = 0;
  /// The most plays of one copy, or 0; the variable `uses` counts them.
  int limit = 0;
  Value uses = 0;
  Value ready_turn = 0;
  std::vector<NamedTarget> targets{};
  std::vector<FurtherCost> costs{};
  /// Where a new copy goes.
  Value home_zone = 0;
  Body body{};
  std::vector<InitialValue> initial_values{};
  /// From level 0 to the last of its `upgrades`; empty if it has none.
  std::vector<Level> levels{};

  [[nodiscard]] const Level& at_level(Value level) const {
    return levels[static_cast<std::size_t>(std::clamp<Value>(level, 0, std::ssize(levels) - 1))];
  }
  [[nodiscard]] bool ever_has_target() const {
    const auto is_aimed = [](const Level& level) { return level.target != Target::none; };
    return target != Target::none || std::ranges::any_of(levels, is_aimed);
  }
};

/// The card variables that keep what `set_cost` gave, by when each ends. The first that is set is
/// the cost.
struct SetCosts {
  static constexpr Value kUnset = -1;

  Value turn_or_play = 0;
  Value turn = 0;
  Value play = 0;
  Value battle = 0;
};

struct Status : LinkedDefinition {
  Slot slot = kAlwaysZero;
  Value min = 0;
  Value max = kMaxNumber;
  /// Its own variables, which are reset when it goes.
  std::vector<Value> variables{};
  /// If it has `instances`: the card that keeps one, and that card's variable for its stacks.
  Value instance_card = 0;
  Value instance_stacks = 0;
};

struct Keyword {
  const Definition* definition = nullptr;
  /// Its bit in a card's row.
  Slot slot = 0;
  std::int32_t flag = 0;
  /// Its rules, when a card has it.
  RuleSet rule_set{};
  /// Whether any card has it or can be granted it.
  bool on_cards = false;
};

struct Zone {
  const Definition* definition = nullptr;
  /// Its name in snapshots and trees.
  std::string_view shown_as{};
  bool secret = false;
  bool playable = false;
  const Expr* limit = nullptr;
  /// Its limit, if that is the same whatever the state; else -1.
  Value capacity = kMaxNumber;
  /// Drawing a card cannot change its limit.
  bool has_steady_limit = true;
  Value overflow = 0;
  /// What the recorder copies for each card that moves to it.
  Change blank_arrival{};
};

/// A move's name. Units that have moves of the same name share its counters' slots.
struct MoveName {
  std::string_view text{};
  Slot uses = kAlwaysZero;
  Slot ready_turn = kAlwaysZero;
};

struct Move {
  Value name = 0;
  Body body{};
  bool fixed = false;
  /// In millionths.
  const Expr* weight = nullptr;
  const Expr* condition = nullptr;
  const Expr* target = nullptr;
  const Expr* next = nullptr;
  int max_streak = 0;
  int limit = 0;
  int cooldown = 0;
  /// The indexes of the actions that its effects name, directly or through other actions.
  std::vector<Value> actions{};
  /// If its `target` is none, the front opponent does not take that place.
  bool may_aim_at_none = false;
  /// The move that `next` names, if that is a constant.
  const Move* sure_next = nullptr;
  /// It has no `if`, `max_streak`, `limit` or `cooldown`.
  bool is_always_allowed = false;
};

/// How a unit picks among its moves, which it names by their place in `UnitDef::moves`.
struct Behaviour {
  const Expr* condition = nullptr;
  std::vector<Value> cycle{};
  std::vector<InitialValue> weights{};
};

/// Copies of one card that a unit starts with.
struct DeckEntry {
  Value card_def = 0;
  Value count = 1;
  Value level = 0;
  Value zone = 0;
  /// Values for the copies' variables: by key as they are compiled, then by index once linked.
  std::vector<std::pair<std::string, const Expr*>> vars{};
  std::vector<InitialValue> initial_values{};
};

struct UnitDef : LinkedDefinition {
  /// Its name in hashes and saved states.
  std::string key{};
  /// The definition that `unit.id` gives: itself, or the one that a battle's entry adapts.
  Value identity = 0;
  const Expr* hp = nullptr;
  const Expr* max_hp = nullptr;
  const Expr* block = nullptr;
  std::vector<InitialValue> statuses{};
  std::vector<InitialValue> initial_values{};
  /// Its cards, relics and potions.
  std::vector<DeckEntry> deck{};
  /// Laid out once the first turn has begun.
  std::vector<DeckEntry> piles{};
  /// By name.
  Array<Move> moves{};
  const Expr* first = nullptr;
  /// Its own, then its phases.
  Array<Behaviour> behaviours{};
  /// Its object in the battle, if it is written out there.
  const Json* entry = nullptr;
  /// The tile on which that entry puts it, or 0; and how much of a tile's capacity it takes.
  Value tile = 0;
  Value size = 1;
  /// That entry gives it a seat.
  bool is_commanded = false;
  /// False for a party's seat, which is in no row.
  bool has_body = true;

  [[nodiscard]] const Move* find_move(Value name) const {
    const auto found = std::ranges::find(moves, name, &Move::name);
    return found == moves.end() ? nullptr : &*found;
  }
};

/// The actions, values and zones that the engine itself refers to.
struct BuiltIns {
  const Action* start_battle = nullptr;
  const Action* end_round = nullptr;
  const Action* finish_card = nullptr;
  const Action* play_card = nullptr;
  const Action* cast = nullptr;
  const Action* end_turn = nullptr;
  const Action* hp_loss = nullptr;
  const Action* die = nullptr;
  const Action* plan = nullptr;
  const Action* draw_card = nullptr;
  const Action* reshuffle = nullptr;
  /// Null unless some rule names it.
  const Action* battle_end = nullptr;
  const Action* idle = nullptr;
  /// Null unless a battle has its own `turns`, and unless a card is an ability.
  const Action* prepare_battle = nullptr;
  const Action* activate = nullptr;

  const Action* trigger = nullptr;
  const Action* command = nullptr;
  const Action* batch = nullptr;
  const Action* resize = nullptr;
  const Action* cost = nullptr;
  const Action* playable = nullptr;
  const Action* targetable = nullptr;
  const Action* max_hp = nullptr;
  Value draw_pile = 0;
  Value hand = 0;
  Value discard_pile = 0;
  Value in_play = 0;
  Value relics = 0;
  Value potions = 0;
  /// Null or 0 unless the program uses them.
  const Action* repeat = nullptr;
  const Action* multiplier = nullptr;
  const Action* set_cost = nullptr;
  Value status_instances = 0;
  Value spent_instances = 0;
};

/// The variables of std that the engine itself uses. One that is not linked is 0, and reads as 0
/// on every unit.
struct EngineVariables {
  Value tile = 0;
  Value commanded_by = 0;
  Value user = 0;
  Value lingers = 0;
  Value revives_in = 0;
};

/// The set-up of one battle or run, and all the rules that it can reach, numbered densely. Entry 0
/// of each array is a blank that stands for none.
struct Program {
  explicit Program(Content from) : content(std::move(from)) {}

  /// Whether it plays by this rules version or a later one. docs/replays.md lists what each
  /// changed.
  [[nodiscard]] bool has_rules_version(int version) const {
    return content.rules_version() >= version;
  }

  BuiltIns built_ins{};
  RunBuiltIns run_built_ins{};
  EngineVariables engine{};
  Array<CardDef> cards{1};
  Array<Status> statuses{1};
  Array<Keyword> keywords{1};
  Array<Zone> zones{1};
  Array<UnitDef> units{1};
  Array<Variable> variables{1};
  Array<MoveName> move_names{1};
  Array<const Definition*> card_types{nullptr};
  Array<Action*> actions{nullptr};
  Array<BattleDef> battles{1};
  Array<RoomDef> rooms{1};
  Array<Pool> pools{1};

  /// The rows that a new unit, card and battle start from.
  Array<std::int32_t> unit_row{};
  Array<std::int32_t> card_row{};
  Array<std::int32_t> battle_row{};
  /// The definitions that have rules, the battle itself first.
  Value rule_set_count = 1;
  /// Some modifier is on max_hp, so an action may have to be followed by a look at each unit's.
  bool has_auras = false;
  /// Only an action that `unsettles` can change what those modifiers read. If not, any may.
  bool has_steady_auras = false;
  /// The first hero is a seat with no body, which holds the others' piles and resources.
  bool has_party = false;
  /// Each play is a card from its seat's own zones, with at most a `target`, and while the battle
  /// lasts some enemy stands.
  bool has_plain_plays = true;
  /// It `has_plain_plays`, and no `price_marks`.
  bool has_plain_prices = false;
  /// Every battle has the standard round, no rule hears `idle`, and no dead unit can linger.
  bool has_plain_rounds = true;
  /// 0 unless a card is an ability.
  Value abilities_zone = 0;
  /// The rule sets with modifiers on `cost`, and on `targetable`.
  Mask cost_rules = 0;
  Mask target_rules = 0;
  /// The most levels in any one of its expressions or lists of effects.
  Value deepest = 1;
  /// `kMaxDepth`, or less if `deepest` is large.
  Value depth_limit = kMaxDepth;
  /// Commands that nest less than this take so little stack that it is not checked.
  Value checked_depth = 0;
  /// The rule sets that hear of `finish_card` or `move_card`, and of `draw_card`.
  Mask finish_rules = 0;
  Mask draw_card_rules = 0;
  /// Those with `after` triggers on `play_card`, and `kAlwaysPresent` too if that has a history.
  Mask play_hearers = 0;
  /// None unless it has the verb `set_cost`.
  std::optional<SetCosts> set_costs{};
  /// By full id.
  std::vector<Value> statuses_in_order{};
  std::vector<Value> playable_zones{};
  /// The signs that a copy may have another price than its definition.
  std::vector<CardMark> price_marks{};
  /// The variables that last a turn, and those that last the run.
  std::vector<Value> turn_variables{};
  std::vector<Value> run_variables{};

  /// Unit definitions, from the front.
  std::vector<Value> heroes{};
  /// None in a run.
  std::vector<LineUpEntry> enemies{};
  /// In a run, those of a battle that says nothing else.
  BattleSettings settings{};
  std::vector<UnitId> seats{};
  std::optional<RunDef> run{};
  std::vector<InitialValue> initial_values{};
  /// The state once the heroes are in place, if no roll has a part in it; else null.
  std::shared_ptr<const State> with_heroes{};

  Visibility visibility{};

  Content content;
  const Definition* battle = nullptr;
  Json overrides{};
  Json setup{};
  /// The effects of the sandbox commands so far, and the last of them compiled.
  std::vector<Json> sandbox{};
  Body sandbox_body{};
  std::vector<const Definition*> definitions{};

  std::deque<Expr> expression_store{};
  std::deque<Action> action_store{};
  std::deque<Instruction> instruction_store{};
  std::deque<std::string> name_store{};
};

/// Variables 1 to `kFixedUnitSlots` - 1 are the engine's unit slots of the same number.
inline constexpr Value kLevelVariable = kFixedUnitSlots;
inline constexpr Value kKeptLevelVariable = kFixedUnitSlots + 1;

}  // namespace cardtree::rules
