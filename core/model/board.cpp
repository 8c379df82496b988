#include "cardtree/board.hpp"

#include <algorithm>

namespace cardtree {

const Board::Tile* Board::find(TileId id) const {
  const auto found = std::ranges::lower_bound(tiles, id, {}, &Tile::id);
  return found != tiles.end() && found->id == id ? &*found : nullptr;
}

}  // namespace cardtree
