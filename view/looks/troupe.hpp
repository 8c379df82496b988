#pragma once

#include <map>

#include "cardtree/snapshot.hpp"
#include "view/looks/catalog.hpp"

namespace cardtree::view {

/// How one unit of a battle appears. Its actor is never null.
struct Role : Appearance {
  /// With its feet at (0, 0), facing right.
  [[nodiscard]] Sprite sprite(const SpriteFrame& frame) const;
  [[nodiscard]] Vec2 body() const { return actor->body() * scale; }
};

/// `written` is what the battle says of the unit, or null. `definition` may be null.
Role cast_role(const Catalog& catalog, Side side, const Definition* definition,
               const Json& written);
/// A battle's background. `battle` may be null.
const SpriteFrame& backdrop(const Catalog& catalog, const Definition* battle,
                            const Json& overrides);

/// The roles of a battle's units.
class Troupe {
 public:
  /// `battle` may be null, and may belong to other content than the catalog's.
  Troupe(const Catalog& catalog, const Definition* battle, const Json& overrides);

  /// Gives a role to each unit that has none yet.
  void admit(const Snapshot& snapshot);
  /// A placeholder's for a unit that was never admitted.
  [[nodiscard]] const Role& role(UnitId unit) const;
  [[nodiscard]] const SpriteFrame& background() const { return *background_; }

 private:
  const Catalog* catalog_;
  const SpriteFrame* background_;
  Json written_heroes_;
  Json written_enemies_;
  std::map<UnitId, Role> roles_;
  Role stranger_;
};

}  // namespace cardtree::view
