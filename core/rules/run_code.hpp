#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cardtree/board.hpp"
#include "core/rules/code.hpp"

/// Runs, and the rooms, battles, pools and maps that they are made of, as the interpreter runs
/// them.
namespace cardtree::rules {

/// A variable or status, by index, and what it starts as.
struct InitialValue {
  Value index = 0;
  const Expr* value = nullptr;
};

/// One entry of a battle's `enemies`.
struct LineUpEntry {
  /// The unit's definition; 0 if `options` picks one anew for each unit.
  Value unit_def = 0;
  const Expr* options = nullptr;
  /// How many are picked; null for one.
  const Expr* count = nullptr;
};

/// How one battle is fought.
struct BattleSettings {
  Board board{};
  /// What the engine calls whenever no seat can act; null for the standard round.
  const Action* turns = nullptr;
  /// It is not won merely because no enemy stands.
  bool is_endless = false;
};

/// A battle, without its heroes.
struct BattleDef {
  /// Null for one that a pool writes as a list of enemies.
  const Definition* definition = nullptr;
  /// Its name in hashes and saved states.
  std::string key{};
  std::vector<LineUpEntry> enemies{};
  std::vector<InitialValue> initial_values{};
  RuleSet rule_set{};
  BattleSettings settings{};
};

struct RoomDef {
  const Definition* definition = nullptr;
  /// Maps and pools leave it out unless this holds; may be null.
  const Expr* condition = nullptr;
  Body effects{};
  bool for_each_hero = false;
  /// The pool from which it picks a battle, or 0.
  Value fight_pool = 0;
  /// Runs for each hero once the room's battle is won.
  Body rewards{};
  std::vector<Value> keywords{};
  RuleSet rule_set{};
};

/// What one pool holds for one run, act or hero.
struct PoolContents {
  struct Entry {
    /// A definition's index, in the array that the pool's kind says.
    Value item = 0;
    /// In millionths.
    const Expr* weight = nullptr;
  };

  Value pool = 0;
  std::vector<Entry> entries{};
  /// How many of the latest picks are left out of the next.
  Value no_repeat = 0;
};

struct Pool {
  const Definition* definition = nullptr;
  /// What its items are.
  Kind kind = Kind::card_def;
  /// What it holds where no run, act or hero says otherwise.
  PoolContents contents{};
};

/// One room on a map. Floors are counted from 1, and columns from 0.
struct MapNode {
  std::int16_t floor = 0;
  std::int16_t column = 0;
  std::uint16_t room = 0;
  /// The battle that takes the place of the room's own pick, or 0.
  std::uint16_t battle = 0;
  bool visited = false;
};

/// Where the party stands before it has entered an act's first room.
inline constexpr std::int16_t kBeforeMap = -1;

/// A way from one node, or from `kBeforeMap`, to a node on a later floor.
struct MapEdge {
  std::int16_t from = 0;
  std::int16_t to = 0;

  auto operator<=>(const MapEdge&) const = default;
};

struct Map {
  /// By floor, and then by column.
  Array<MapNode> nodes{};
  /// Sorted.
  Array<MapEdge> edges{};
};

/// Where a generated map may put one kind of room.
struct Placement {
  Value room = 0;
  /// Its weight, in millionths, on the floors from `from` to `to`.
  const Expr* share = nullptr;
  Value from = 1;
  Value to = 0;
  /// The floors on which every room is this one.
  std::vector<Value> fills{};
  /// On those floors, all paths meet in one room.
  bool alone = false;
  /// The rooms that it may not come straight after.
  std::vector<Value> not_after{};
};

struct MapDef {
  /// The map, if it is written out. Else it has no nodes, and the rest says how to generate one.
  Map written{};
  Value floors = 0;
  Value width = 0;
  Value paths = 0;
  /// By the rooms' full ids.
  std::vector<Placement> placements{};
  Location where{};
};

struct ActDef {
  MapDef map{};
  std::vector<PoolContents> pools{};
  Body start{};
  RuleSet rule_set{};
};

struct RunDef {
  /// The run's own `start`, then that of each difficulty level that is on. Each runs for each hero.
  std::vector<Body> starts{};
  std::vector<PoolContents> pools{};
  /// By hero, from unit 1.
  std::vector<std::vector<PoolContents>> hero_pools{};
  Array<ActDef> acts{};
};

/// What the engine refers to in a run. Null and 0 in a battle that mentions no deck and no room.
struct RunBuiltIns {
  const Action* start_run = nullptr;
  const Action* start_act = nullptr;
  const Action* enter_room = nullptr;
  const Action* visit = nullptr;
  const Action* start_fight = nullptr;
  const Action* leave_battle = nullptr;
  const Action* give_rewards = nullptr;
  // Zones.
  Value deck = 0;
  Value offers = 0;
  Value removed = 0;
  // Variables.
  Value in_deck = 0;
  Value floor = 0;
  Value act = 0;
};

}  // namespace cardtree::rules
