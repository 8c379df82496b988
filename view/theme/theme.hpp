#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cardtree/content.hpp"
#include "view/assets/font_list.hpp"
#include "view/theme/styles.hpp"

namespace cardtree::view {

// theme_table.hpp lists and explains the members of these five.

struct Palette {
#define CARDTREE_COLOR(name, doc) Rgba name{};
#include "view/theme/theme_table.hpp"
};

/// The bare ids of the zones and variables that the HUD shows in ways of their own.
struct Roles {
#define CARDTREE_ROLE(name, doc) std::string name{};
#include "view/theme/theme_table.hpp"
};

struct Places {
#define CARDTREE_PLACE(name, doc) Place name{};
#include "view/theme/theme_table.hpp"
};

struct Plates {
#define CARDTREE_PLATE(name, doc) Plate name{};
#include "view/theme/theme_table.hpp"
};

struct Labels {
#define CARDTREE_LABEL(name, doc) Label name{};
#include "view/theme/theme_table.hpp"
};

/// One thing that is printed on a card. Its rectangles count from the card's middle.
struct CardPart {
  /// Unset if it has no place of its own.
  std::optional<Rect> at{};
  std::optional<Rect> at_without_cost{};
  Plate plate{};
  Label label{};
  /// The size of a text that is short.
  float short_size = 16;
  LabelAlign align = LabelAlign::left;
  bool shown = false;
};

/// How one kind of card is drawn. The parts are in the order of painting.
struct CardFrame {
  /// The theme's, with this frame's own changes.
  Palette colors{};
  Rgba tint{};
  Plate shadow{};
  Plate glow{};
  Plate body{};
  CardPart text_box{};
  /// In the picture's place: behind an icon, and over that if there is no icon either.
  Plate emblem{};
  Plate no_picture{};
  CardPart picture{};
  Plate frame{};
  CardPart type{};
  CardPart name{};
  CardPart cost{};
  /// In place of the cost's plate, for a resource that is not a main one.
  Plate other_cost{};
  CardPart text{};
  CardPart flavor{};
  Plate wash{};
  Plate back{};
};

struct PileStyle {
  /// Unset for a place among `other_piles`.
  std::optional<Rect> at{};
  const SpriteFrame* icon = nullptr;
  /// It is there even while it is empty.
  bool always = false;
  bool shown = true;
};

struct ResourceStyle {
  /// Unset for a place among `other_resources`.
  std::optional<Rect> at{};
  const SpriteFrame* icon = nullptr;
  Rgba color{};
  /// A number on a large icon, and cards that cost it do not name it.
  bool main = false;
  bool shown = true;
};

struct HandStyle {
  /// Where across the stage a small hand lies.
  float centre = 0;
  float scale = 1;
  /// Between two cards, while there is room.
  float gap = 0;
  /// 0 for a straight row.
  float curve = 0;
  /// Where a card waits while it resolves.
  Vec2 played_at{};
  float played_scale = 1;
};

/// The help that a player gets.
struct Aids {
  bool hint = true;
  bool autoplay = true;
  bool undo = true;
  bool report = true;
  bool workbench = true;
};

enum class MenuButton : std::uint8_t { codex, history, options, quit };
inline constexpr std::array<std::string_view, 4> kMenuButtonWords{"codex", "history", "options",
                                                                  "quit"};

struct MenuStyle {
  /// One run, gauntlet or battle; or all of the section if `definition` is null.
  struct Entry {
    Section section = Section::battles;
    const Definition* definition = nullptr;
  };

  std::vector<Entry> entries{};
  std::vector<MenuButton> buttons{};
  const SpriteFrame* logo = nullptr;
};

/// The packs' themes as one, with every name looked up. Its pointers live as long as the Looks do.
struct Theme {
  Theme() = default;
  Theme(const Theme&) = delete;
  Theme& operator=(const Theme&) = delete;

  /// False if it is std's alone.
  bool is_games_own = false;
  /// A phrase; null if no pack gives one.
  Json title;
  const SpriteFrame* icon = nullptr;
  /// The program's own fonts follow them.
  FontLists fonts;
  Palette colors;
  Roles roles;
  Aids aids;
  MenuStyle menu;
  Places places;
  HandStyle hand;
  Plates plates;
  Labels labels;

  /// By bare or full id. Use the three functions below, and not in every frame.
  std::map<std::string, PileStyle, std::less<>> piles;
  std::map<std::string, ResourceStyle, std::less<>> resources;
  /// The first is for a card of no type.
  std::deque<CardFrame> frames;
  std::map<std::pair<Section, std::string>, const CardFrame*> frame_of;

  /// What it was read from, or would be: theme files, sheets, fonts and each pack's `assets`.
  std::set<std::filesystem::path> files;
  /// What is wrong with the packs' themes. A theme with an error is left out whole.
  Diagnostics faults;

  [[nodiscard]] PileStyle pile(const Definition& zone) const;
  [[nodiscard]] ResourceStyle resource(const Definition& variable) const;
  /// For a card, relic, potion or unit. `type` serves if the packs lack it, and may be null.
  [[nodiscard]] const CardFrame& frame(const Definition& card, const Definition* type) const;
};

/// The card type of a card, relic or potion, written or not. Null for anything else.
const Definition* card_type_of(const Content& content, const Definition& definition);

/// std's theme as it was when the program was built. It reads no file.
const Theme& standard_theme();

}  // namespace cardtree::view
