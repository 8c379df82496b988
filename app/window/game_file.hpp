#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/json.hpp"
#include "cardtree/looks.hpp"

namespace cardtree::app {

inline constexpr int kGameFileFormat = 1;
inline constexpr std::string_view kGameFileName = "game.json";

/// What an export tells its player.
struct GameFile {
  /// Names the folder of its saves and settings.
  std::string id{};
  std::string title{};
  /// Folders of `data/`, in the order of loading, without std.
  std::vector<std::string> packs{};
  /// Whether it has the workbench.
  bool tools = false;
};

/// 1 to 64 of a-z, 0-9, `_` and `-`.
bool is_game_id(std::string_view id);

Json game_file_json(const GameFile& game);
/// Reads the game.json in this folder.
Result<GameFile> read_game_file(const std::filesystem::path& folder);

std::vector<std::filesystem::path> pack_folders(const std::filesystem::path& folder,
                                                const GameFile& game);
/// Loads the packs of the game in this folder. Their content is that of the looks' catalog.
Result<Looks> load_game(const std::filesystem::path& folder, const GameFile& game);

}  // namespace cardtree::app
