#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string>
#include <variant>

#include "view/ui/widgets/widget_functions.hpp"

namespace cardtree::gui {
namespace {

/// A smaller tile has no room for words.
constexpr Vec2 kLeastLabelledTile{70, 44};

/// The patch of the ground, or the whole of a floor's room.
Rect lit_part(const view::DrawList& stage, const view::TilePlacement& tile) {
  return stage.stacked ? tile.cell.grown(-2) : tile.ground;
}

/// None if the tile cannot be picked, and no hint suggests it.
std::optional<Rgba> light_on(const PaintContext& context, TileId id) {
  const HudState& hud = context.hud;
  const view::Palette& colors = context.theme.colors;
  const Target tile{id};
  if (hud.picker && !hud.picker->peeking) {
    const auto& options = hud.picker->on_stage;
    const auto index = static_cast<int>(std::ranges::find(options, tile) - options.begin());
    if (index == std::ssize(options)) {
      return std::nullopt;
    }
    const bool is_marked =
        hud.focus == Widget::option(index) || std::ranges::count(hud.picker->picked, index) > 0;
    return is_marked ? colors.accent : colors.ready;
  }
  if (hud.aim() == tile || (hud.held && std::ranges::count(hud.held->picked, tile) > 0)) {
    return colors.accent;
  }
  const bool is_open = hud.held ? hud.held->can_aim_at(tile) : hud.hints_at(tile);
  return is_open ? std::optional{colors.ready} : std::nullopt;
}

}  // namespace

/// Tiles take the pointer only while one is being picked, and then from the units on them too.
void place_tiles(BattleLayout& layout, const LayoutContext& context) {
  const std::optional<Held>& held = context.hud.held;
  if (!held || held->targets.empty() || !std::holds_alternative<TileId>(held->targets.front())) {
    return;
  }
  for (const view::TilePlacement& tile : context.scene.stage.tiles) {
    layout.regions.push_back({Widget::of(tile.tile->id), tile.cell, kUnitRow});
  }
}

void paint_tiles(Painter& painter, const view::DrawList& stage) {
  const view::Theme& theme = painter.theme();
  const Side own = stage.mirrored ? Side::enemy : Side::hero;
  for (const view::TilePlacement& tile : stage.tiles) {
    Rgba tint = theme.colors.open_tile;
    if (tile.tile->side) {
      tint = tile.tile->side == own ? theme.colors.own_side : theme.colors.other_side;
    }
    if (stage.stacked) {
      painter.plate(theme.plates.floor, tile.cell, tint);
    }
    painter.plate(stage.stacked ? theme.plates.ledge : theme.plates.tile, tile.ground, tint);
  }
}

void paint_open_tiles(const PaintContext& context) {
  for (const view::TilePlacement& tile : context.scene.stage.tiles) {
    if (const std::optional<Rgba> light = light_on(context, tile.tile->id)) {
      context.painter.plate(context.theme.plates.tile_lit, lit_part(context.scene.stage, tile),
                            *light);
    }
  }
}

void paint_tile_labels(const PaintContext& context) {
  for (const view::TilePlacement& placed : context.scene.stage.tiles) {
    const Board::Tile& tile = *placed.tile;
    const Rect area = lit_part(context.scene.stage, placed);
    paint_pick_number(context, tile.id, area.centre());
    if (area.w < kLeastLabelledTile.x || area.h < kLeastLabelledTile.y) {
      continue;
    }
    const float y = area.y + 13;
    const view::Label& label = context.theme.labels.tile;
    if (tile.capacity > 1) {
      context.painter.label(
          fmt::format("{}/{}", room_taken(context.shown(), tile.id), tile.capacity),
          {area.right() - 10, y}, text_style(label, Align::right));
    }
    if (!tile.name.is_null()) {
      context.painter.label(
          context.cache.writer().phrase(tile.name), {area.x + 10, y},
          text_style(label, Align::left, area.w - (tile.capacity > 1 ? 56.F : 20.F)));
    }
  }
}

std::string tile_widget_name(const Widget& widget, const Snapshot& /*shown*/) {
  return to_string(tile_from_number(widget.index).value_or(TileId{}));
}

}  // namespace cardtree::gui
