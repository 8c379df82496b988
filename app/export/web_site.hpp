#pragma once

#include <cstdint>

#include "app/export/export_files.hpp"
#include "app/window/game_file.hpp"

namespace cardtree::app {

/// What a browser should have to download before the game starts, in bytes.
inline constexpr std::int64_t kFirstDownloadBudget = 6'000'000;

struct WebSite {
  ExportFiles files{};
  /// Past the budget only if the player and what cannot come later are.
  std::int64_t first_download = 0;
};

/// Static files that serve the `game`'s with the browser's `player`. Whatever the page fetches is
/// named after its bytes, so no cache can give an old one.
Result<WebSite> make_web_site(const Looks& looks, const GameFile& about, ExportFiles game,
                              ExportFiles player);

}  // namespace cardtree::app
