#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/content.hpp"
#include "cardtree/ids.hpp"
#include "cardtree/timeline.hpp"
#include "view/assets/sheet.hpp"

namespace cardtree::view {

inline constexpr float kStageWidth = 1280;
inline constexpr float kStageHeight = 720;
inline constexpr float kGroundLine = kStageHeight * 0.6F;

struct Sprite {
  /// Never null. Gives the image, the source rectangle, the trim and the packing's rotation.
  const SpriteFrame* frame = nullptr;
  /// Where its anchor lies on the stage.
  Vec2 position{};
  /// A fraction of the untrimmed frame.
  Vec2 anchor{0.5F, 0.5F};
  Vec2 scale{1, 1};
  /// Degrees clockwise about the anchor.
  float turn = 0;
  /// Mirrored about the anchor.
  bool flip = false;
  Color tint{};
  float opacity = 1;
  /// After tinting, each pixel is mixed towards this colour. The alpha says how far.
  Color flash{1, 1, 1, 0};

  bool operator==(const Sprite&) const = default;
};

/// A sprite whose longer side is `size` pixels, anchored at its frame's pivot or else its centre.
Sprite sized_sprite(const SpriteFrame* frame, Vec2 position, float size, Color tint);

struct Corner {
  Vec2 position{};
  /// In pixels of the frame's image.
  Vec2 texel{};
};

/// The sprite's quad, with trim, rotation, anchor, scale, flip and turn worked in: the upright
/// frame's top left, top right, bottom right and bottom left.
std::array<Corner, 4> corners(const Sprite& sprite);

/// A floating number or word. Draw it centred, with a dark outline.
struct FloatingText {
  /// A number with its sign, or the author's words in the language asked for.
  std::string text{};
  /// If set, its name follows the text: "+2 Weak".
  const Definition* named = nullptr;
  /// If set, it stands before the text, as tall as the text, so that colour is not the only signal.
  const SpriteFrame* icon = nullptr;
  Vec2 position{};
  /// The height of a line.
  float size = 32;
  Color color{};

  bool operator==(const FloatingText&) const = default;
};

/// Where a unit stands, for the HUD and the mouse.
struct Placement {
  UnitId unit{};
  /// Its feet when at rest.
  Vec2 home{};
  /// Its body when at rest.
  Rect bounds{};
  /// `bounds`, with space for an intent above and bars below. No two slots overlap.
  Rect slot{};
  /// Below 1 in a crowded row.
  float scale = 1;
  /// Its feet now.
  Vec2 position{};
  /// Falls to 0 as it leaves, or after it dies.
  float opacity = 1;

  bool operator==(const Placement&) const = default;
};

/// A card that is moving between zones. The shown state already has it in the zone `to`.
struct CardFlight {
  CardId card{};
  UnitId owner{};
  /// "" for a card that has just been made.
  std::string_view from{};
  std::string_view to{};
  /// From 0 to 1, eased.
  float progress = 0;

  bool operator==(const CardFlight&) const = default;
};

/// A relic, status or potion whose rule is playing, for the HUD to light up.
struct Highlight {
  const Definition* subject = nullptr;
  std::optional<UnitId> owner{};
  std::optional<CardId> card{};
  /// Rises from 0 to 1 and falls again.
  float strength = 0;

  bool operator==(const Highlight&) const = default;
};

/// One picture of the stage, in logical pixels. Its pointers live as long as the Looks do.
struct DrawList {
  /// From the back: background, shadows, actors, then projectiles and particles.
  std::vector<Sprite> sprites{};
  std::vector<FloatingText> texts{};
  /// The camera's shake: add it to every sprite and text. The background has a margin for it.
  Vec2 camera{};
  /// Each unit that has a place, heroes first, each row from the front.
  std::vector<Placement> units{};
  /// Oldest first. A card that moves on before it has landed is here twice: start its second flight
  /// from where the first has got to.
  std::vector<CardFlight> flights{};
  std::vector<Highlight> highlights{};
  /// False once nothing but idle loops would change the picture.
  bool moving = false;

  /// Null if the unit has no place.
  [[nodiscard]] const Placement* placement(UnitId unit) const;
  bool operator==(const DrawList&) const = default;
};

}  // namespace cardtree::view
