#pragma once

#include "core/compiler/unit_compiler.hpp"

namespace cardtree::compiler {

/// A battle's `board`, `turns` and `endless`. `usual` gives those that it leaves out.
BattleSettings compile_settings(Linker& linker, Layers keys, const BattleSettings& usual);

/// The `tile` of a unit's entry in a battle, as `[row, column]`; 0 if it has none.
Value read_first_tile(Linker& linker, const Json& entry);
/// Reports each of these units whose tile is not on the board, is the other side's, or is full.
void check_first_tiles(Linker& linker, const Board& board, std::span<const Value> heroes,
                       std::span<const LineUpEntry> enemies);

}  // namespace cardtree::compiler
