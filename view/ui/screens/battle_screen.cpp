#include "view/ui/screens/battle_screen.hpp"

#include <string>

#include "view/ui/screens/dialogs.hpp"
#include "view/ui/widgets/widget_table.hpp"

namespace cardtree::gui {
namespace {

/// Moves the pointer off the stage, so that nothing keeps a highlight or a tooltip.
constexpr Input kPointerAway{.kind = Input::Kind::move, .at = {-1, -1}};

/// For each widget that can be clicked, its name and where to click.
Json click_points(const BattleLayout& layout, const Snapshot& shown) {
  Json points = Json::object();
  for (const Region& region : layout.live()) {
    const std::string name = type_of(region.widget).name(region.widget, shown);
    if (points.find(name) == nullptr) {
      const Vec2 point = click_point(region);
      points.set(name, Json::array({static_cast<int>(point.x), static_cast<int>(point.y)}));
    }
  }
  return points;
}

}  // namespace

BattleScreen::BattleScreen(UiContext& ui, Session& session, const BattleScreenOptions& options,
                           std::vector<Button> exits, BattleHooks hooks)
    : ui_(ui),
      words_(options.words),
      exits_(std::move(exits)),
      hooks_(std::move(hooks)),
      controller_(session, ui.settings, options) {
  ui.imgui.need_glyphs(words_);
  ui.imgui.need_glyphs(session.seen().encounter().content());
}

void BattleScreen::handle(const Input& input) {
  if (handle_in_log(input)) {
    return;
  }
  controller_.handle(input);
  if (const std::optional<Button> button = controller_.take_request()) {
    request(*button);
  }
}

bool BattleScreen::shows_log() const {
  const HudState& hud = controller_.hud();
  return hud.log_open && !hud.picker && !hud.held;
}

bool BattleScreen::handle_in_log(const Input& input) {
  if (!shows_log()) {
    return false;
  }
  if (input.kind != Input::Kind::key) {
    const bool inside = LogPanel::kArea.contains(input.at);
    if (inside) {
      controller_.handle(kPointerAway);
    }
    return inside;
  }
  const bool pages = input.key == key_page_up || input.key == key_page_down;
  if (pages) {
    log_.scroll(input.key == key_page_up ? 1 : -1);
  }
  return pages;
}

void BattleScreen::request(Button button) {
  if (button == Button::options || button == Button::keys) {
    ui_.screens.defer([this, button] { open_dialog(button); });
  } else {
    // The handler is copied, since it may destroy this screen.
    ui_.screens.defer([handler = hooks_.on_request, button] { handler(button); });
  }
}

void BattleScreen::open_dialog(Button dialog) {
  controller_.handle(kPointerAway);
  const DialogOwner owner{.writer = [this]() -> const Writer& { return controller_.writer(); },
                          .exits = exits_,
                          .on_exit = [this](Button exit) { request(exit); }};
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
  return activity;
}

void BattleScreen::draw() {
  controller_.paint(ui_.painter);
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
  if (controller_.settled()) {
    json.set("spots", click_points(controller_.layout(), scene.shown()));
  }
  return json;
}

}  // namespace cardtree::gui
