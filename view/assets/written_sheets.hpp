#pragma once

#include <filesystem>
#include <optional>

#include "view/assets/sheet.hpp"
#include "view/assets/value_reader.hpp"

namespace cardtree::view {

/// Reads an export, or a plain image as one frame or as cells of `grid`. Frames that are numbered
/// become clips. Art never stops a battle, so every fault is a warning, at `where` if it has no
/// place.
std::optional<Sheet> load_sheet(const std::filesystem::path& file, std::optional<Vec2> grid,
                                const Location& where, const PackFolders& allowed,
                                ValueReader& reader);

/// Adds what an entry of the section `sheets` says: `smooth`, `premultiplied`, and clips written by
/// hand.
void amend_sheet(Sheet& sheet, const Json& body, ValueReader& reader);

/// "the sheet 'knight' has idle, run", for a hint.
std::string list_clips(const Sheet& sheet);

}  // namespace cardtree::view
