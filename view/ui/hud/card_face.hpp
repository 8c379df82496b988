#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cardtree/text.hpp"
#include "view/canvas/painter.hpp"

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
  std::string type{};
  Rgba tint{};
  const view::SpriteFrame* picture = nullptr;
  /// The picture is an icon, which is centred instead of filling its frame.
  bool emblem = false;
  Text text{};
  /// What an upgrade would make of it, for its tooltip; may be null.
  std::shared_ptr<const CardFace> upgraded{};
  /// `text` broken into lines, cached when it is first drawn.
  mutable std::optional<Paragraph> lines{};
};

struct CardLight {
  /// A glow round its edge; transparent for none.
  Rgba glow{};
  /// It cannot be played: its picture is grey and its cost struck through.
  bool dull = false;
};

/// The text as a card's face sets it: smaller if it is long, and then cut off.
Paragraph card_lines(Fonts& fonts, const Text& text);

/// Both are centred on the origin, at `kCardSize`.
void paint_card(Painter& painter, const CardFace& face, const CardLight& light = {});
void paint_card_back(Painter& painter);
/// Covers a card with a colour.
void paint_card_wash(Painter& painter, Rgba color);

/// Keywords in gold, and changed numbers in green or red with an arrow beside them.
std::vector<TextRun> styled(const Text& text);

}  // namespace cardtree::gui
