#pragma once

#include <map>
#include <vector>

#include "cardtree/battle.hpp"
#include "cardtree/snapshot.hpp"
#include "view/looks/catalog.hpp"

namespace cardtree::view {

/// How one unit of a battle appears. Its actor is never null.
struct UnitAppearance : Appearance {
  /// With its feet at (0, 0), facing right.
  [[nodiscard]] Sprite sprite(const SpriteFrame& frame) const;
  [[nodiscard]] Vec2 body() const { return actor->body() * scale; }
};

/// `written` is the unit's entry in the battle's JSON, or null. `definition` may be null.
UnitAppearance unit_appearance(const Catalog& catalog, Side side, const Definition* definition,
                               const Json& written);
/// A battle's background. `battle` may be null.
const SpriteFrame& battle_background(const Catalog& catalog, const Definition* battle,
                                     const Json& overrides);

/// What stands and plays behind the units until a part changes it.
struct Scenery {
  /// Never null.
  const SpriteFrame* background = nullptr;
  Soundtrack soundtrack{};
};

/// In a run, each piece is that of the battle on show, else of the room, the act or the run.
Scenery run_scenery(const Catalog& catalog, const Definition& run, const Snapshot& snapshot);

/// How one battle appears: its background and each of its units.
class BattleAppearance {
 public:
  /// `battle` may be null, and may belong to other content than the catalog's.
  BattleAppearance(const Catalog& catalog, const Definition* battle, const Json& overrides);

  /// The same party in the next battle of a run, with no enemy added yet. `battle` may be null.
  [[nodiscard]] BattleAppearance for_next(const Definition* battle) const;

  /// Takes the board and the seats. `battle` is as for `Encounter::board`. The encounter must
  /// outlive this.
  void use_rules(const Encounter& encounter, const Definition* battle);
  /// Looks up the appearance of each unit that is new.
  void add_units(const Snapshot& snapshot);
  /// A unit that was never added gets a placeholder.
  [[nodiscard]] const UnitAppearance& of(UnitId unit) const;
  [[nodiscard]] const SpriteFrame& background() const { return *background_; }
  /// What plays until a part changes it.
  [[nodiscard]] const Soundtrack& soundtrack() const { return soundtrack_; }

  /// Null if the battle has none.
  [[nodiscard]] const Board* board() const { return board_; }
  [[nodiscard]] BoardStyle board_style() const { return board_style_; }
  /// Whether the enemy side has a seat.
  [[nodiscard]] bool is_duel() const { return is_duel_; }
  /// Whether the unit, once dead, lies on the stage instead of fading away.
  [[nodiscard]] bool lies_when_dead(UnitId id, const Snapshot::Unit& unit) const;

 private:
  const Catalog* catalog_;
  const SpriteFrame* background_;
  Soundtrack soundtrack_;
  Json written_heroes_;
  Json written_enemies_;
  std::map<UnitId, UnitAppearance> units_;
  UnitAppearance placeholder_;
  const Board* board_ = nullptr;
  std::vector<UnitId> seats_;
  /// That of the battle or run itself, and that of the battle on show.
  BoardStyle own_board_style_;
  BoardStyle board_style_;
  bool is_duel_ = false;
};

}  // namespace cardtree::view
