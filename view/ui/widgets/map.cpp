#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "view/looks/art.hpp"
#include "view/ui/hud/run_pages.hpp"
#include "view/ui/widgets/widget_functions.hpp"

namespace cardtree::gui {
namespace {

/// Rooms that stand closer than this have their names only in their tooltips.
constexpr float kRoomForName = 58;

/// Where the rooms of a map lie: floors from left to right, and columns from the top.
class MapGrid {
 public:
  MapGrid(const RunStatus& run, const MapPage& page, const Rect& area)
      : run_(run), area_(area), first_(page.first_floor) {
    for (const RunStatus::Place& place : run.map) {
      columns_ = std::max(columns_, place.column + 1);
      floors_ = std::max(floors_, place.floor);
    }
    shown_ = std::min(floors_, MapPage::kFloorsShown);
    step_ = {std::min(150.F, area_.w / static_cast<float>(shown_)),
             std::min(112.F, area_.h / static_cast<float>(columns_))};
  }

  [[nodiscard]] bool shows(int place) const {
    return run_.map[place].floor >= first_ && run_.map[place].floor < first_ + shown_;
  }
  [[nodiscard]] bool has_more() const { return floors_ > shown_; }
  [[nodiscard]] Vec2 step() const { return step_; }

  [[nodiscard]] Rect rect_of(int index) const {
    const RunStatus::Place& place = run_.map[index];
    // A room that every way leads through stands in the middle.
    const bool is_alone = std::ranges::count(run_.map, place.floor, &RunStatus::Place::floor) == 1;
    const float across =
        static_cast<float>(place.floor - first_) - static_cast<float>(shown_ - 1) / 2;
    const float down = static_cast<float>(place.column) - static_cast<float>(columns_ - 1) / 2;
    const float size = std::min(48.F, step_.y * 0.8F) * (place.next.empty() ? 1.3F : 1);
    return Rect::around(area_.centre() + Vec2{across * step_.x, is_alone ? 0 : down * step_.y},
                        {size, size});
  }

 private:
  const RunStatus& run_;
  Rect area_;
  int first_;
  int columns_ = 1;
  int floors_ = 1;
  int shown_ = 1;
  Vec2 step_;
};

/// Its place among the ways that the party can take next.
std::optional<int> way_to(const RunStatus& run, int place) {
  const auto found = std::ranges::find(run.ways, place);
  return found == run.ways.end() ? std::nullopt
                                 : std::optional{static_cast<int>(found - run.ways.begin())};
}

/// For each place, whether the party can still come to it.
std::vector<bool> places_ahead(const RunStatus& run) {
  std::vector<bool> ahead(run.map.size());
  for (std::vector<int> open = run.ways; !open.empty();) {
    const int place = open.back();
    open.pop_back();
    if (!ahead[place]) {
      ahead[place] = true;
      open.insert(open.end(), run.map[place].next.begin(), run.map[place].next.end());
    }
  }
  return ahead;
}

void paint_ways(const PaintContext& context, const RunStatus& run, const MapGrid& grid,
                const std::vector<bool>& ahead) {
  for (int from = 0; from < std::ssize(run.map); ++from) {
    for (const int to : run.map[from].next) {
      if (!grid.shows(from) && !grid.shows(to)) {
        continue;
      }
      const bool taken = run.map[from].visited && run.map[to].visited;
      const bool open = run.place == from;
      const Rgba plain = context.theme.colors.muted.faded(ahead[from] ? 0.6F : 0.16F);
      const Rgba color = open ? context.theme.colors.ready : plain;
      context.canvas().line(grid.rect_of(from).centre(), grid.rect_of(to).centre(),
                            taken || open ? 3.5F : 2, taken ? context.theme.colors.accent : color);
    }
  }
}

void paint_place(const PaintContext& context, const Region& region, bool is_ahead, Vec2 step) {
  const RunStatus& run = *context.cache.run();
  const int index = region.widget.index;
  const RunStatus::Place& place = run.map[index];
  const std::optional<int> way = context.hud.map->asks ? way_to(run, index) : std::nullopt;
  const bool focused = context.hud.focus == region.widget;
  const Rect rect = region.rect.grown(focused && way ? 4 : 0);
  const view::Plates& plates = context.theme.plates;
  if (way || run.place == index) {
    context.painter.plate(plates.room_glow, rect,
                          way ? context.theme.colors.ready : context.theme.colors.accent);
  }
  const Rgba rim = way ? context.theme.colors.ready : context.theme.colors.edge;
  context.painter.plate(plates.room, rect, place.visited ? context.theme.colors.accent : rim);
  if (focused) {
    context.painter.plate(plates.room_focus, rect);
  }
  const std::string& name = context.cache.name(*place.room);
  const Canvas::Layer faded{context.canvas(), {}, is_ahead || place.visited ? 1 : 0.35F};
  paint_emblem(context.painter, view::icon_of(context.looks(), *place.room), name,
               rect.grown(-rect.w * 0.14F));
  if (step.y >= kRoomForName) {
    TextStyle style = text_style(context.theme.labels.room, Align::centre, step.x - 4);
    style.color = way ? context.theme.colors.bright : style.color;
    context.painter.label(name, {rect.centre().x, rect.bottom() + 12}, style);
  }
  const std::optional<Command>& hint = context.hud.hint;
  if (way && hint && hint->kind == Command::Kind::go &&
      (hint->picks.empty() || hint->picks.front() == *way)) {
    paint_badge(context.painter, {rect.centre().x, rect.y - 10}, context.cache.ui("button", "hint"),
                context.theme.colors.ready);
  } else if (way && !context.hud.pointer) {
    paint_badge(context.painter, {rect.x, rect.y + 2}, std::to_string(*way + 1),
                context.theme.colors.text);
  }
}

}  // namespace

void place_map(BattleLayout& layout, const LayoutContext& context) {
  if (!context.hud.map) {
    return;
  }
  cover_units(layout);
  const RunStatus& run = *context.cache.run();
  const MapGrid grid{run, *context.hud.map, context.theme.places.map};
  const auto add = [&](int place, int row) {
    if (grid.shows(place)) {
      layout.regions.push_back(
          {{.kind = Widget::Kind::place, .index = place}, grid.rect_of(place), row});
    }
  };
  const bool asks = context.hud.map->asks;
  for (int way = 0; asks && way < std::ssize(run.ways); ++way) {
    add(run.ways[way], kOverlayRow + way);
  }
  for (int place = 0; place < std::ssize(run.map); ++place) {
    if (!asks || !way_to(run, place)) {
      add(place, Region::kMouseOnly);
    }
  }
}

void paint_map(const PaintContext& context) {
  if (!context.hud.map) {
    return;
  }
  const RunStatus& run = *context.cache.run();
  const MapGrid grid{run, *context.hud.map, context.theme.places.map};
  const std::vector<bool> ahead = places_ahead(run);
  Painter& painter = context.painter;
  painter.plate(context.theme.plates.behind_map, context.canvas().with_margins(kStage));
  paint_heading(painter, act_name(context.scene, context.cache), context.theme.places.map.y - 40);
  paint_ways(context, run, grid, ahead);
  for (const Region& region : context.layout.regions_of(Widget::Kind::place)) {
    paint_place(context, region, ahead[region.widget.index], grid.step());
  }
  const float foot = context.theme.places.map.bottom() + 38;
  const TextStyle note = text_style(context.theme.labels.note, Align::centre, 480);
  if (context.hud.map->asks) {
    painter.label(context.cache.ui("run", "pick_way"), {kStage.centre().x, foot}, note);
  }
  if (grid.has_more()) {
    painter.label(context.cache.ui("run", "scroll"), {1030, foot}, note);
  }
}

void place_tooltip_text(TooltipBuilder& tips, const Widget& widget) {
  const RunStatus& run = *tips.cache.run();
  const RunStatus::Place& place = run.map[widget.index];
  // With the keyboard a way always has the focus, and its tooltip would hide the rooms after it.
  if (!tips.hud.pointer) {
    return;
  }
  const int before = run.floors - (run.place ? run.map[*run.place].floor : 0);
  std::string text =
      tips.writer().ui("ui.run.floor", {{"n", std::to_string(before + place.floor)}});
  if (place.battle != nullptr) {
    text += "  ·  " + tips.cache.name(*place.battle);
  }
  tips.add(
      {tips.cache.name(*place.room), plain_text(text), view::icon_of(tips.looks(), *place.room)});
}

HudEvent go_to_place(const Widget& widget, HudState& /*hud*/, std::optional<Vec2> /*pressed_at*/) {
  return hud_event::Go{widget.index};
}

std::string place_name(const Widget& widget, const Snapshot& /*shown*/) {
  return "place " + std::to_string(widget.index);
}

}  // namespace cardtree::gui
