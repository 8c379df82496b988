#pragma once

#include <optional>
#include <vector>

#include "cardtree/ids.hpp"
#include "cardtree/json.hpp"

namespace cardtree {

/// A battle's grid of tiles. The heroes face the higher columns.
struct Board {
  struct Tile {
    TileId id{};
    /// Whose units may stand on it; none for both sides'.
    std::optional<Side> side{};
    /// The most that the sizes of its standing units may add up to.
    int capacity = 1;
    /// Null, a string, or strings by language.
    Json name{};
  };

  int rows = 0;
  int columns = 0;
  /// By row and then by column. A gap has no entry, and a battle with no board has none at all.
  std::vector<Tile> tiles{};

  /// Null for a gap, or past the edge.
  [[nodiscard]] const Tile* find(TileId id) const;
};

}  // namespace cardtree
