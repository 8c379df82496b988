#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/looks.hpp"
#include "cardtree/text.hpp"
#include "view/assets/draw_list.hpp"
#include "view/assets/sheet.hpp"
#include "view/assets/soundtrack.hpp"
#include "view/theme/theme.hpp"

/// Pictures and sounds for the screens. All pointers live as long as the Looks do.
namespace cardtree::view {

const Theme& theme_of(const Looks& looks);
/// The theme's `title`, else the last pack's name, else its id.
std::string game_title(const Looks& looks, const Writer& writer);
/// The theme's `icon`, decoded. None if it has none.
std::optional<Pixels> icon_pixels(const Looks& looks);

/// See `Catalog::own_version`.
const Definition& own_version(const Looks& looks, const Definition& definition);
/// A card's or a room's `look.picture`, else a card's frame on the sheet `cards`. May be null.
const SpriteFrame* picture_of(const Looks& looks, const Definition& card);
/// A definition's `look.icon`, else the frame with its id on the sheet `icons`, else std's
/// `status`, `relic` or `potion`. Null if there is none.
const SpriteFrame* icon_of(const Looks& looks, const Definition& definition);
/// A frame of the sheet `icons`, such as "energy", from the latest pack that has it. May be null.
const SpriteFrame* icon_named(const Looks& looks, std::string_view name);

/// A hero or enemy at rest, for menus: feet at (0, 0), facing right, at its size on the stage.
Sprite portrait_of(const Looks& looks, const Definition& unit);
/// A battle's background, for menus.
const SpriteFrame& background_of(const Looks& looks, const Definition& battle);
/// A sound such as "win", from the latest pack that has it.
std::optional<std::filesystem::path> sound_named(const Looks& looks, std::string_view name);

/// The music and ambience that the packs choose for the menu, say.
Soundtrack soundtrack_for(const Looks& looks, SoundtrackUse use);

/// Every sheet that the packs hold. Each has a frame.
std::vector<const Sheet*> sheets_of(const Looks& looks);

}  // namespace cardtree::view
