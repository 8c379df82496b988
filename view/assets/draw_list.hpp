#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/board.hpp"
#include "cardtree/content.hpp"
#include "cardtree/ids.hpp"
#include "cardtree/timeline.hpp"
#include "view/assets/sheet.hpp"

namespace cardtree::view {

inline constexpr float kStageWidth = 1280;
inline constexpr float kStageHeight = 720;
inline constexpr float kGroundLine = kStageHeight * 0.6F;

inline constexpr Vec2 kCardSize{156, 218};
/// Where a new card appears, and where a part shows a card for reading.
inline constexpr Vec2 kCardCentre{640, 280};

/// The order of drawing. The HUD lies between `front` and `top`.
enum class Layer : std::uint8_t { back, front, top, background, units };
/// The layers that a part effect may name.
inline constexpr std::array<std::string_view, 3> kLayerWords{"back", "front", "top"};
inline constexpr std::array kLayerOrder{Layer::background, Layer::back, Layer::units, Layer::front,
                                        Layer::top};

enum class Blend : std::uint8_t { normal, add };
inline constexpr std::array<std::string_view, 2> kBlendWords{"normal", "add"};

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
  Layer layer = Layer::units;
  Blend blend = Blend::normal;
  /// Set if it is this unit's body.
  std::optional<UnitId> unit{};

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
  /// The size of its bars and badges, as a factor.
  float mark_scale = 1;
  /// Its slot is so low that its intent stands beside its head, and its bars close under its feet.
  bool tight = false;

  bool operator==(const Placement&) const = default;
};

/// Where a tile of the board lies.
struct TilePlacement {
  const Board::Tile* tile = nullptr;
  /// All of its room, with its units' bars. No two cells overlap.
  Rect cell{};
  /// What its units stand on: a patch of the ground, or a floor's ledge.
  Rect ground{};

  bool operator==(const TilePlacement&) const = default;
};

/// The words that begin a side's turn.
struct Banner {
  Side side = Side::hero;
  float opacity = 0;

  bool operator==(const Banner&) const = default;
};

/// In a duel, the card that a side has just played, which stays long enough to be read.
struct PlayedCard {
  CardId card{};
  Side side = Side::hero;
  /// Rises from 0 to 1 as it comes, and falls again as it goes.
  float presence = 0;

  bool operator==(const PlayedCard&) const = default;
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

/// What part effects do to a card, over and above where its zone or its flight puts it.
struct CardPose {
  CardId card{};
  /// From 0, in its own place, to 1, upright and large enough to read with its middle at (0, 0).
  float away = 0;
  /// Added to that place.
  Vec2 position{};
  float scale = 1;
  /// Degrees clockwise.
  float turn = 0;
  float opacity = 1;
  /// Both are painted over the card, as strongly as their alphas say.
  Color tint{1, 1, 1, 0};
  Color flash{1, 1, 1, 0};
  /// They move with the card, and their positions count from its middle.
  std::vector<Sprite> sprites{};

  bool operator==(const CardPose&) const = default;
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
  /// From the back, layer by layer.
  std::vector<Sprite> sprites{};
  std::vector<FloatingText> texts{};
  /// The camera's shake: add it to every sprite and text. The background has a margin for it.
  Vec2 camera{};
  /// Each unit that has a place, heroes first, each row from the front.
  std::vector<Placement> units{};
  /// Oldest first. A card that moves on before it has landed is here twice: start its second flight
  /// from where the first has got to.
  std::vector<CardFlight> flights{};
  std::vector<CardPose> cards{};
  std::vector<Highlight> highlights{};
  /// By row and then by column.
  std::vector<TilePlacement> tiles{};
  std::optional<Banner> banner{};
  std::optional<PlayedCard> played{};
  /// The tiles are floors, one above another.
  bool stacked = false;
  /// The enemies stand at the left.
  bool mirrored = false;
  /// False once nothing but idle loops would change the picture.
  bool moving = false;

  /// Null if the unit has no place.
  [[nodiscard]] const Placement* placement(UnitId unit) const;
  /// Null if the board has no such tile.
  [[nodiscard]] const TilePlacement* placement(TileId tile) const;
  bool operator==(const DrawList&) const = default;
};

}  // namespace cardtree::view
