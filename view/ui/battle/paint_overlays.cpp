#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "view/ui/battle/paint_layers.hpp"
#include "view/ui/hud/run_pages.hpp"
#include "view/ui/hud/sides.hpp"
#include "view/ui/widgets/widget_table.hpp"

namespace cardtree::gui {
namespace {

constexpr float kMiddle = kStage.centre().x;

void paint_banner(const PaintContext& context) {
  const std::optional<view::Banner>& banner = context.scene.stage.banner;
  const view::Theme& theme = context.theme;
  if (!banner || !theme.places.banner.shown()) {
    return;
  }
  const bool is_own = banner->side == context.scene.hero_id().side;
  const char* other = opponent_of(context.scene) ? "opponent" : "enemies";
  const Canvas::Layer layer{context.canvas(), {}, banner->opacity};
  paint_heading(context.painter, context.cache.ui("banner", is_own ? "heroes" : other),
                theme.places.banner, theme.labels.banner, theme.plates.banner,
                is_own ? theme.colors.accent : theme.colors.bad);
}

void paint_outcome(const PaintContext& context, Outcome outcome, float y) {
  const view::Theme& theme = context.theme;
  const Rgba unless_won = outcome == Outcome::loss ? theme.colors.bad : theme.colors.text;
  paint_heading(context.painter, context.cache.ui("result", to_string(outcome)),
                Rect::around({kMiddle, y}, {900, 0}), theme.labels.result, theme.plates.result,
                outcome == Outcome::win ? theme.colors.accent : unless_won);
}

/// The key of the line under the result.
std::string_view result_detail(const Scene& scene) {
  switch (own_outcome(scene)) {
    case Outcome::win:
      return scene.shown().outcome == Outcome::fled ? "ui.result.they_fled_in" : "ui.result.won_in";
    case Outcome::draw:
      return "ui.result.drawn_in";
    case Outcome::fled:
      return "ui.result.fled_in";
    default:
      return "ui.result.lost_in";
  }
}

void paint_picker_heading(const PaintContext& context, const Picker& picker) {
  Painter& painter = context.painter;
  if (picker.peeking) {
    return;
  }
  // Units are picked where they stand, so then only the hand is covered.
  const view::Theme& theme = context.theme;
  float top = picker.size() > 7 ? 72 : 140;
  if (picker.covers_stage()) {
    painter.plate(theme.plates.behind_picker, context.canvas().with_margins(kStage));
  } else {
    painter.plate(theme.plates.behind_prompt,
                  context.canvas().with_margins({0, theme.places.hand.y - 4, kStage.w, kStage.h}));
    top = 566;
  }
  paint_heading(painter, picker.title, top);
  std::string detail = picker.subtitle;
  const auto append = [&](const std::string& more) {
    detail += (detail.empty() ? "" : "  ·  ") + more;
  };
  const Writer& writer = context.cache.writer();
  if (picker.max > 0 && !picker.instant()) {
    append(writer.ui("ui.picker.picked", {{"n", std::to_string(picker.picked.size())},
                                          {"max", std::to_string(picker.max)}}));
  }
  if (picker.pages() > 1) {
    append(writer.ui("ui.picker.page", {{"n", std::to_string(picker.page + 1)},
                                        {"of", std::to_string(picker.pages())}}));
  }
  painter.label(detail, {kMiddle, top + 38},
                text_style(theme.labels.subtitle, Align::centre, 1000));
}

/// How far the run came, and with what.
void paint_ending(const PaintContext& context, bool won) {
  Painter& painter = context.painter;
  const Writer& writer = context.cache.writer();
  const Snapshot::Unit& hero = *context.shown().unit(context.scene.hero_id());
  const view::Theme& theme = context.theme;
  const float top = theme.places.field.y;
  painter.plate(theme.plates.behind_ending,
                context.canvas().with_margins({0, top > 0 ? top + 2 : 0, kStage.w, kStage.h}));
  paint_outcome(context, own_outcome(context.scene), 170);
  painter.label(
      writer.ui(won ? "ui.run.won" : "ui.run.lost",
                {{"name", context.cache.title()}, {"act", act_name(context.scene, context.cache)}}),
      {kMiddle, 244}, text_style(theme.labels.ending, Align::centre, 900));
  const auto level = context.shown().variables.find("difficulty");
  const auto figures = std::to_array<std::pair<std::string_view, std::size_t>>({
      {"ui.ending.floors", context.cache.run()->floors},
      {"ui.ending.difficulty", level == context.shown().variables.end() ? 0 : level->second},
      {"ui.ending.cards", run_deck(context.scene).size()},
      {"ui.ending.relics", hero.zone(theme.roles.relics).size()},
      {"ui.ending.gold", hero.variable(theme.roles.money)},
  });
  const Rect plate = Rect::around({kMiddle, 410}, {400, 236});
  painter.plate(theme.plates.panel, plate);
  float y = plate.y + 38;
  for (const auto& [name, figure] : figures) {
    painter.label(writer.ui(name), {plate.x + 32, y},
                  text_style(theme.labels.ending_name, Align::left, 240));
    painter.label(std::to_string(figure), {plate.right() - 32, y},
                  text_style(theme.labels.ending_figure, Align::right));
    y += 40;
  }
}

void paint_result(const PaintContext& context) {
  const bool won = own_outcome(context.scene) == Outcome::win;
  if (context.cache.run() && context.scene.after.outcome() != Outcome::ongoing) {
    paint_ending(context, won);
    return;
  }
  if (!context.scene.stage.tiles.empty()) {
    // The words would be lost among the units.
    context.painter.plate(
        context.theme.plates.behind_ending,
        context.canvas().with_margins({0, context.theme.places.field.y + 2, kStage.w, kStage.h}));
  }
  paint_outcome(context, own_outcome(context.scene), 150);
  context.painter.label(context.cache.writer().ui(result_detail(context.scene),
                                                  {{"n", std::to_string(context.shown().turn)}}),
                        {kMiddle, 214},
                        text_style(context.theme.labels.result_detail, Align::centre));
  if (won && !context.hud.info.victory_text.empty()) {
    paint_heading(context.painter, context.hud.info.victory_text, 538);
  }
}

void paint_picker_or_result(const PaintContext& context) {
  const Canvas::Layer layer{context.canvas(), {}, context.hud.overlay_opacity};
  if (context.hud.picker) {
    paint_picker_heading(context, *context.hud.picker);
  } else if (shows_result(context.scene) && !context.hud.map) {
    paint_result(context);
  }
  paint_widgets(context, HudLayer::overlay);
}

/// What the held card waits for. An ability has no face, so this says what it will do.
std::string held_prompt(const PaintContext& context) {
  const HudState& hud = context.hud;
  const Held& held = *hud.held;
  const std::optional<Target> aim = hud.aim();
  const char* pointed = hud.by_touch ? "tap_field" : "click";
  const std::string& how = context.cache.ui("prompt", hud.pointer ? pointed : "enter");
  if (held.from && (aim || held.targets.empty())) {
    const CardFace& face = context.cache.face(context.scene, held.card, held.with(aim));
    return face.name + ": " + to_string(face.text) + (aim ? "" : "  " + how);
  }
  if (!held.prompt.empty()) {
    return held.prompt;
  }
  if (held.dragged) {
    return "";
  }
  if (held.targets.empty()) {
    return how;
  }
  if (hud.by_touch) {
    return context.cache.ui("prompt", "tap_target");
  }
  const Target& first = held.targets.front();
  if (std::holds_alternative<UnitId>(first)) {
    return context.cache.ui("prompt", "target");
  }
  return context.cache.ui("prompt", std::holds_alternative<TileId>(first) ? "tile" : "hand_card");
}

bool opponent_chooses(const Scene& scene) {
  const Choice* choice = scene.after.choice();
  return choice != nullptr && !scene.animator.busy() &&
         scene.after.encounter().seat(choice->hero).side != scene.hero_id().side;
}

void paint_messages(const PaintContext& context) {
  const HudState& hud = context.hud;
  const view::Palette& colors = context.theme.colors;
  Rect area = context.theme.places.message;
  if ((hud.picker && !hud.notice.empty()) || !context.scene.stage.tiles.empty()) {
    area.y = 8;
  }
  if (!hud.notice.empty() && (!hud.held || hud.held->picked.empty())) {
    const Canvas::Layer layer{context.canvas(), {}, hud.notice_opacity};
    paint_message(context.painter, hud.notice, area, colors.accent);
  } else if (hud.paused) {
    paint_message(context.painter, context.cache.ui("prompt", "paused"), area, colors.accent);
  } else if (const std::string prompt = hud.held ? held_prompt(context) : ""; !prompt.empty()) {
    paint_message(context.painter, prompt, area, colors.edge);
  } else if (!hud.picker && opponent_chooses(context.scene)) {
    paint_message(context.painter, context.cache.ui("prompt", "opponent_chooses"), area,
                  colors.edge);
  }
}

}  // namespace

void paint_overlays(const PaintContext& context) {
  paint_banner(context);
  paint_picker_or_result(context);
  paint_messages(context);
}

}  // namespace cardtree::gui
