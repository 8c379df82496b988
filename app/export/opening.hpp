#pragma once

#include <filesystem>
#include <vector>

#include "cardtree/looks.hpp"
#include "view/assets/image.hpp"

// What a player meets first in a game. The menu must list something to play.
namespace cardtree::app {

/// Pictures, sounds and fonts, in the order in which a player is likely to meet them. A file may be
/// in both lists, and one that no definition names is in neither.
struct FileOrder {
  /// What is seen on the title screen and in the menu's first battle.
  std::vector<std::filesystem::path> opening{};
  std::vector<std::filesystem::path> then{};
};

FileOrder file_order(const Looks& looks);

/// 256 by 256: the theme's icon, or else the hero of the title screen.
view::Pixels game_icon(const Looks& looks);

}  // namespace cardtree::app
