#pragma once

#include <set>
#include <string>

#include "app/export/export_files.hpp"
#include "cardtree/content.hpp"
#include "view/assets/font_list.hpp"

namespace cardtree::app {

using Characters = std::set<char32_t>;

/// Every character that a game made of these files can write, in any of its languages.
Result<Characters> characters_of(const Content& content, const ExportFiles& contents);

/// The names, as `fonts/FILE`, of the program's fonts that draw these characters where the
/// `theme`'s do not.
Result<std::set<std::string>> needed_fonts(const Content& content, const view::FontLists& theme,
                                           const Characters& characters);

/// The program's fonts and their list under `fonts/`, and their licences under `licences/fonts/`.
/// With `only`, it has just those fonts.
Result<ExportFiles> program_fonts(const std::set<std::string>* only);

/// The font with only these characters.
Result<std::string> cut_font(const ExportFile& font, const Characters& characters);

}  // namespace cardtree::app
