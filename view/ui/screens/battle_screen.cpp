#include "view/ui/screens/battle_screen.hpp"

#include <algorithm>
#include <string>

#include "view/ui/screens/dialogs.hpp"
#include "view/ui/widgets/widget_table.hpp"

namespace cardtree::gui {
namespace {

/// Moves the pointer off the stage, so that nothing keeps a highlight or a tooltip.
constexpr Input kPointerAway{.kind = Input::Kind::move, .at = kOffStage};

/// For each widget that can be clicked, its name and where to click.
Json click_points(const BattleLayout& layout, const Snapshot& shown, const Transform& place) {
  Json points = Json::object();
  for (const Region& region : layout.live()) {
    const std::string name = type_of(region.widget).name(region.widget, shown);
    if (points.find(name) == nullptr) {
      const Vec2 point = place.position + click_point(region) * place.scale;
      points.set(name, Json::array({static_cast<int>(point.x), static_cast<int>(point.y)}));
    }
  }
  return points;
}

/// Covers all that lies outside the rectangle.
void paint_surround(Painter& painter, const Rect& inner) {
  const Rect all = painter.canvas().bounds().grown(2);
  for (const Rect& side : {Rect{all.x, all.y, all.w, inner.y - all.y},
                           Rect{all.x, inner.bottom(), all.w, all.bottom() - inner.bottom()},
                           Rect{all.x, all.y, inner.x - all.x, all.h},
                           Rect{inner.right(), all.y, all.right() - inner.right(), all.h}}) {
    painter.box(side, {.fill = painter.theme().colors.shade});
  }
}

}  // namespace

BattleScreen::BattleScreen(UiContext& ui, Session& session, const BattleScreenOptions& options,
                           std::vector<Button> exits, BattleHooks hooks)
    : ui_(ui),
      words_(options.words),
      exits_(std::move(exits)),
      hooks_(std::move(hooks)),
      controller_(session, ui.settings, options) {}

void BattleScreen::handle(const Input& input) {
  if (handle_in_log(input)) {
    return;
  }
  Input local = input;
  local.at = input.at == kOffStage ? kOffStage : battle_place().to_local(input.at);
  controller_.handle(local);
  if (const std::optional<Button> button = controller_.take_request()) {
    request(*button);
  }
}

Transform BattleScreen::battle_place() const {
  return shows_log() ? LogPanel::kBattlePlace : Transform{};
}

bool BattleScreen::has_progress() const {
  const HudState& hud = controller_.hud();
  const bool offers_restart =
      shows_result(controller_.scene()) &&
      std::ranges::count(result_buttons(controller_.scene(), hud), Button::restart) > 0;
  return hud.in_control && !offers_restart;
}

bool BattleScreen::handle_in_log(const Input& input) {
  if (!shows_log()) {
    return false;
  }
  if (input.kind != Input::Kind::key) {
    const bool inside = LogPanel::kArea.contains(input.at) && !controller_.hud().held;
    if (inside) {
      controller_.handle(kPointerAway);
    }
    return inside;
  }
  const bool pages = (input.key == key_page_up || input.key == key_page_down) &&
                     !controller_.hud().picker && !controller_.hud().map;
  if (pages) {
    log_.scroll(input.key == key_page_up ? 1 : -1);
  }
  return pages;
}

void BattleScreen::request(Button button) {
  if (button == Button::options || button == Button::keys ||
      (button == Button::restart && has_progress())) {
    ui_.screens.defer([this, button] { open_dialog(button); });
  } else {
    tell_owner(button);
  }
}

void BattleScreen::tell_owner(Button button) {
  // The handler is copied, since it may destroy this screen.
  ui_.screens.defer([handler = hooks_.on_request, button] { handler(button); });
}

void BattleScreen::open_dialog(Button dialog) {
  controller_.handle(kPointerAway);
  DialogOwner owner{.writer = [this]() -> const Writer& { return controller_.writer(); },
                    .exits = exits_,
                    .on_exit = [this](Button exit) { request(exit); },
                    .aids = controller_.aids()};
  if (dialog == Button::restart) {
    owner.on_exit = [this](Button exit) { tell_owner(exit); };
    ui_.screens.push(restart_dialog(ui_, owner));
    return;
  }
  ui_.screens.push(dialog == Button::keys ? keys_dialog(ui_, owner)
                                          : options_dialog(ui_, words_, owner));
}

Activity BattleScreen::update(Millis elapsed) {
  if (hooks_.before_update) {
    hooks_.before_update(controller_);
  }
  if (hooks_.when_idle && controller_.idle() && !controller_.hud().paused &&
      !controller_.scene().stage.moving) {
    if (const std::optional<Button> button = hooks_.when_idle()) {
      request(*button);
    }
  }
  const Activity activity = controller_.update(elapsed);
  for (const view::SoundEvent& sound : controller_.take_sounds()) {
    ui_.audio.play(sound);
  }
  ui_.audio.play(controller_.soundtrack());
  return activity;
}

void BattleScreen::draw_covered() {
  const Transform place = battle_place();
  {
    const Canvas::Layer layer{ui_.painter.canvas(), place};
    controller_.paint(ui_.painter);
  }
  if (shows_log()) {
    paint_surround(ui_.painter, {place.position.x, place.position.y, kStage.w * place.scale,
                                 kStage.h * place.scale});
  }
}

void BattleScreen::draw() {
  draw_covered();
  if (shows_log()) {
    log_.draw(ui_.imgui, controller_.log(), controller_.writer());
  }
}

Json BattleScreen::describe() const {
  const Scene scene = controller_.scene();
  const HudState& hud = controller_.hud();
  Json json = Json::object({{"screen", "battle"},
                            {"settled", controller_.settled()},
                            {"turn", scene.shown().turn},
                            {"result", to_string(scene.shown().outcome)},
                            {"hero", scene.hero},
                            {"caption", hud.info.caption},
                            {"notice", hud.notice}});
  if (const std::optional<RunStatus> run = scene.after.run()) {
    json.set("floor", run->floors);
    json.set("page", hud.page ? hud.page->title : "");
    json.set("map", hud.map.has_value());
  }
  if (controller_.settled()) {
    json.set("spots", click_points(controller_.layout(), scene.shown(), battle_place()));
  }
  return json;
}

}  // namespace cardtree::gui
