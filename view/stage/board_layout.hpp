#pragma once

#include <vector>

#include "cardtree/snapshot.hpp"
#include "view/assets/draw_list.hpp"
#include "view/looks/battle_appearance.hpp"

namespace cardtree::view {

/// Where a battle's tiles lie, and the room beside them for the units that stand on none.
struct BoardLayout {
  /// Room for some units, in `lines` of equal height.
  struct Area {
    Rect rect{};
    int lines = 1;
  };

  /// Empty if no board is on show.
  std::vector<TilePlacement> tiles{};
  /// The lines in which the units of one tile may stand.
  int lines = 1;
  Area beside_heroes{};
  Area beside_enemies{};
};

BoardLayout lay_out_board(const Snapshot& snapshot, const BattleAppearance& appearances);

/// Where each unit stands at rest, on its tile or beside the board, in the order of `lay_out`. The
/// dead give up their places, unless they lie on the stage.
std::vector<Placement> place_on_board(const BoardLayout& board, const Snapshot& snapshot,
                                      const BattleAppearance& appearances);

}  // namespace cardtree::view
