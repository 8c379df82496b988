#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cardtree/text.hpp"
#include "view/canvas/painter.hpp"
#include "view/ui/hud/badges.hpp"

namespace cardtree::gui {

using view::kCardSize;

/// All that is printed on a card. Relics, units and branches on offer are shown as cards too.
struct CardFace {
  std::string name{};
  /// "" for none.
  std::string cost{};
  /// Above 0 if modifiers have raised the cost, below 0 if they have lowered it.
  int cost_change = 0;
  /// The variable that pays, unless that is energy.
  const Definition* resource = nullptr;
  /// The colour of what pays, and whether that is other than a main resource.
  Rgba cost_color{};
  bool other_cost = false;
  std::string type{};
  /// Never null on a face that is painted.
  const view::CardFrame* frame = nullptr;
  const view::SpriteFrame* picture = nullptr;
  /// The picture is an icon, which is centred instead of filling its frame.
  bool emblem = false;
  Text text{};
  std::string flavor{};
  /// Its `costs`; its badges, or those and the HP of the unit that it summons.
  std::vector<Badge> further_costs{};
  std::vector<Badge> badges{};
  std::optional<Badge> hp{};

  /// That unit, in place of a picture: 1 pixel high, with its feet at (0, 0).
  std::optional<view::Sprite> portrait{};
  /// In a party, the name of the hero who plays it.
  std::string user{};
  /// Only its back is known.
  bool face_down = false;
  /// What an upgrade would make of it, for its tooltip; may be null.
  std::shared_ptr<const CardFace> upgraded{};
  /// `text` broken into lines, cached when it is first drawn.
  mutable std::optional<Paragraph> lines{};
  /// Likewise; none if the frame has no room for it.
  mutable std::optional<Paragraph> flavor_lines{};
};

struct CardLight {
  /// A glow round its edge; transparent for none.
  Rgba glow{};
  /// It cannot be played: its picture is grey and its cost struck through.
  bool dull = false;
};

/// The text as a card's face sets it: smaller if it is long, and then cut off.
Paragraph card_lines(Fonts& fonts, const Text& text, const view::CardFrame& frame);

/// Both are centred on the origin, at `kCardSize`.
void paint_card(Painter& painter, const CardFace& face, const CardLight& light = {});
void paint_card_back(Painter& painter);
/// Covers a card with a colour.
void paint_card_wash(Painter& painter, Rgba color);

/// Keywords and numbers in their colours, changed numbers with an arrow, and the rest in `plain`.
std::vector<TextRun> styled(const Text& text, const view::Palette& colors, Rgba plain);

}  // namespace cardtree::gui
