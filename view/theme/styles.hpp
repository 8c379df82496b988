#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "view/assets/rgba.hpp"
#include "view/assets/sheet.hpp"

// The kinds of value that a theme is made of.
namespace cardtree::view {

/// A colour that may depend on the tint of what is painted, such as a card's.
struct ThemeColor {
  Rgba color{};
  /// If set, it is the tint mixed this far towards `color`, and then faded to `opacity`.
  std::optional<float> from_tint{};
  float opacity = 1;

  [[nodiscard]] constexpr Rgba with(Rgba tint) const {
    return from_tint ? mix(tint, color, *from_tint).faded(opacity) : color;
  }
  bool operator==(const ThemeColor&) const = default;
};

enum class Fit : std::uint8_t { stretch, cover, contain };
inline constexpr std::array<std::string_view, 3> kFitWords{"stretch", "cover", "contain"};

/// A box or a picture, placed by the rectangle of its plate.
struct PlateShape {
  /// If set, it is drawn in place of the box.
  const SpriteFrame* picture = nullptr;
  /// The left, top, right and bottom borders that do not stretch, in the picture's pixels.
  std::optional<std::array<float, 4>> slice{};
  /// The size of those pixels on the stage.
  float scale = 1;
  std::optional<ThemeColor> color{};
  ThemeColor flash{};

  ThemeColor fill{};
  std::optional<ThemeColor> to{};
  ThemeColor line{};
  float radius = 0;
  float border = 0;
  float blur = 0;

  Vec2 anchor{0.5F, 0.5F};
  /// A side of 0 is the plate's own.
  Vec2 size{};
  Vec2 grow{};
  Vec2 move{};
  /// Degrees clockwise.
  float turn = 0;
  Fit fit = Fit::stretch;

  [[nodiscard]] constexpr Rect rect_in(const Rect& plate) const {
    const Vec2 own{size.x > 0 ? size.x : plate.w, size.y > 0 ? size.y : plate.h};
    return Rect::around(Vec2{plate.x + plate.w * anchor.x, plate.y + plate.h * anchor.y} + move,
                        own + grow * 2);
  }
};

/// What is painted behind or over one thing, from the back. It may be empty.
using Plate = std::vector<PlateShape>;

enum class FontRole : std::uint8_t { body, title };
inline constexpr std::array<std::string_view, 2> kFontRoleWords{"body", "title"};

enum class LabelAlign : std::uint8_t { left, centre, right };
inline constexpr std::array<std::string_view, 3> kLabelAlignWords{"left", "centre", "right"};

/// How some words are set.
struct Label {
  float size = 16;
  ThemeColor color{};
  ThemeColor outline{};
  FontRole font = FontRole::body;

  /// The same in another colour.
  [[nodiscard]] constexpr Label in(Rgba other) const { return {size, {other}, outline, font}; }
};

/// Where a widget lies on the stage. For several of a kind, `step` leads from one to the next.
struct Place : Rect {
  Vec2 step{};

  [[nodiscard]] constexpr Rect nth(float index) const { return moved(step * index); }
  /// False if the theme hides it.
  [[nodiscard]] constexpr bool shown() const { return w > 0; }
};

}  // namespace cardtree::view
