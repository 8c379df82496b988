#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "view/animation/playback.hpp"
#include "view/ui/hud/sides.hpp"
#include "view/ui/widgets/widget_functions.hpp"

namespace cardtree::gui {
namespace {

constexpr float kTurnGap = 4;
/// The first place is this much wider than the others, for its name.
constexpr float kTurnNameWidth = 104;

/// The standing units that have a place, by it.
std::vector<UnitId> in_turn_order(const Scene& scene, const Definition& variable) {
  const Snapshot& shown = scene.shown();
  std::vector<UnitId> units = shown.hero_row;
  units.insert(units.end(), shown.enemy_row.begin(), shown.enemy_row.end());
  const UnitId first_seat = scene.after.encounter().seat(0);
  if (std::ranges::count(units, first_seat) == 0 && shown.unit(first_seat) != nullptr) {
    units.push_back(first_seat);
  }
  const auto place = [&](UnitId id) { return shown.unit(id)->variable(variable.id); };
  std::erase_if(units, [&](UnitId id) {
    return place(id) <= 0 || shown.unit(id)->dead || shown.unit(id)->gone;
  });
  std::ranges::stable_sort(units, {}, place);
  return units;
}

/// As large as fits. A party shows its front hero.
void paint_turn_portrait(const PaintContext& context, UnitId unit, const Rect& rect) {
  const std::vector<UnitId> bodies = bodies_of(context.shown(), unit);
  if (bodies.empty()) {
    return;
  }
  const view::UnitAppearance& appearance =
      context.scene.animator.playback().appearances().of(bodies.front());
  const float scale = std::min(rect.h / appearance.body().y, rect.w / appearance.body().x);
  view::Sprite sprite = appearance.sprite(appearance.actor->resting_frame());
  sprite.position = {rect.centre().x, rect.bottom()};
  sprite.scale = sprite.scale * scale;
  sprite.flip = sprite.flip != (unit.side != context.scene.hero_id().side);
  context.painter.sprite(sprite);
}

std::string name_in_turn(const Writer& writer, const Snapshot& shown, UnitId unit) {
  return bodies_of(shown, unit) == std::vector{unit} ? writer.name(shown, unit)
                                                     : writer.ui("ui.menu.party");
}

}  // namespace

/// Centred in its place, short of the small buttons. Those who do not fit are left out.
void place_turn_order(BattleLayout& layout, const LayoutContext& context) {
  const Definition* variable = context.cache.turn_order();
  Rect area = context.theme.places.turn_order;
  if (variable == nullptr || !context.theme.places.turn_order.shown() || !context.shows_hand() ||
      context.scene.shown().outcome != Outcome::ongoing) {
    return;
  }
  for (const Region& button : layout.regions_of(Widget::Kind::bar_button)) {
    area.w = button.rect.overlaps(area) ? button.rect.x - 10 - area.x : area.w;
  }
  std::vector<UnitId> units = in_turn_order(context.scene, *variable);
  const float step = area.h + kTurnGap;
  units.resize(std::min(units.size(),
                        static_cast<std::size_t>(std::max(0.F, area.w - kTurnNameWidth) / step)));
  if (units.size() < 2) {
    return;
  }
  float x = area.centre().x - (kTurnNameWidth + step * static_cast<float>(units.size())) / 2;
  for (int index = 0; const UnitId unit : units) {
    const float width = area.h + (index == 0 ? kTurnNameWidth : 0);
    layout.regions.push_back({{.kind = Widget::Kind::turn, .unit = unit, .index = index++},
                              {x, area.y, width, area.h},
                              kBarRow});
    x += width + kTurnGap;
  }
}

void paint_turn_order(const PaintContext& context) {
  const view::Theme& theme = context.theme;
  // Over a board, messages stand in its place.
  const bool gives_way =
      context.layout.has_board && (context.hud.held || !context.hud.notice.empty());
  const Canvas::Layer faded{context.canvas(), {}, gives_way ? 0.15F : 1};
  for (const Region& region : context.layout.regions_of(Widget::Kind::turn)) {
    const UnitId unit = region.widget.unit;
    const Rect& rect = region.rect;
    const bool is_first = region.widget.index == 0;
    context.painter.plate(is_first ? theme.plates.turn_now : theme.plates.turn_later, rect,
                          unit.side == context.scene.hero_id().side ? theme.colors.own_side
                                                                    : theme.colors.other_side);
    const Rect picture = Rect{rect.x, rect.y, rect.h, rect.h}.grown(-2);

    paint_turn_portrait(context, unit, picture);

    if (is_first) {
      context.painter.label_in(name_in_turn(context.cache.writer(), context.shown(), unit),
                               {picture.right() + 2, rect.y, kTurnNameWidth - 8, rect.h},
                               text_style(theme.labels.turn_now, Align::centre));
    }
    paint_focus_ring(context, region);
  }
}

void turn_tooltip(TooltipBuilder& tips, const Widget& widget) {
  tips.add({name_in_turn(tips.writer(), tips.shown(), widget.unit),
            plain_text(tips.writer().ui(widget.index == 0 ? "ui.tip.turn_now" : "ui.tip.turn_later",
                                        {{"n", std::to_string(widget.index + 1)}}))});
}

std::string turn_name(const Widget& widget, const Snapshot& /*shown*/) {
  return "turn " + to_string(widget.unit);
}

}  // namespace cardtree::gui
