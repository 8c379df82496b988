#include "view/ui/battle_screen.hpp"

#include <fmt/core.h>

namespace cardtree::gui {
namespace {

/// Such as "card slash#3", "enemy 0" or "button end_turn".
std::string spot_name(const Spot& spot, const Snapshot& shown) {
  switch (spot.kind) {
    case Spot::Kind::card:
    case Spot::Kind::item:
      return fmt::format("card {}#{}", shown.card(spot.card)->definition->id,
                         static_cast<int>(spot.card));
    case Spot::Kind::unit:
      return to_string(spot.unit);
    case Spot::Kind::status:
      return fmt::format("status {} {}", spot.subject->id, to_string(spot.unit));
    case Spot::Kind::pile:
      return "pile " + spot.subject->id;
    case Spot::Kind::resource:
      return "resource " + spot.subject->id;
    case Spot::Kind::button:
      return fmt::format("button {}", to_string(spot.button));
    default:
      return fmt::format("option {}", spot.index);
  }
}

/// A point of each spot that nothing covers. Cards are covered from the right.
Json describe_spots(const BattleLayout& layout, const Snapshot& shown) {
  Json spots = Json::object();
  for (const Region& region : layout.live()) {
    const float aside = region.spot.kind == Spot::Kind::card ? -0.25F * region.rect.w : 0;
    const std::string name = spot_name(region.spot, shown);
    if (spots.find(name) == nullptr) {
      spots.set(name, Json::array({static_cast<int>(region.rect.centre().x + aside),
                                   static_cast<int>(region.rect.centre().y)}));
    }
  }
  return spots;
}

}  // namespace

BattleScreen::BattleScreen(Desk& desk, Session& session, const DirectorOptions& options,
                           std::vector<Button> exits)
    : desk_(desk),
      director_(session, desk.settings, options),
      dialogs_(desk, options.words, std::move(exits)) {
  desk.panels.need_glyphs(session.seen().encounter().content());
}

void BattleScreen::handle(const Input& input) {
  if (dialogs_.is_open()) {
    dialogs_.handle(input);
  } else if (!handle_in_log(input)) {
    director_.handle(input);
    take_director_request();
  }
}

bool BattleScreen::handle_in_log(const Input& input) {
  const HudState& hud = director_.hud();
  if (!hud.log_open || hud.picker || hud.held) {
    return false;
  }
  if (input.kind != Input::Kind::key) {
    const bool inside = LogPanel::kArea.contains(input.at);
    if (inside) {
      director_.handle({.kind = Input::Kind::move, .at = {-1, -1}});
    }
    return inside;
  }
  const bool pages = input.key == key_page_up || input.key == key_page_down;
  if (pages) {
    log_.scroll(input.key == key_page_up ? 1 : -1);
  }
  return pages;
}

void BattleScreen::take_director_request() {
  const std::optional<Button> request = director_.take_request();
  if (request == Button::options || request == Button::keys) {
    director_.handle({.kind = Input::Kind::move, .at = {-1, -1}});
    dialogs_.open(*request);
  } else if (request) {
    request_ = request;
  }
}

Pace BattleScreen::update(Millis elapsed) {
  if (before_update_) {
    before_update_();
  }
  if (when_idle_ && !request_ && director_.idle() && !director_.hud().paused &&
      !director_.moment().stage.moving) {
    request_ = when_idle_();
  }

  const Pace pace = director_.update(elapsed);
  for (const view::SoundEvent& sound : director_.take_sounds()) {
    desk_.speaker.play(sound);
  }
  return pace;
}

void BattleScreen::draw() {
  director_.paint(desk_.painter);
  const HudState& hud = director_.hud();
  if (hud.log_open && !hud.picker && !hud.held && !dialogs_.is_open()) {
    log_.draw(desk_.panels, director_.log(), director_.writer());
  }
  if (const auto pressed = dialogs_.draw(director_.writer())) {
    request_ = pressed;
  }
}

Json BattleScreen::describe() const {
  const Moment moment = director_.moment();
  const HudState& hud = director_.hud();
  Json json = Json::object({{"screen", dialogs_.is_open() ? "dialog" : "battle"},
                            {"settled", director_.settled() && !request_},
                            {"turn", moment.shown().turn},
                            {"result", to_string(moment.shown().outcome)},
                            {"hero", moment.hero},
                            {"caption", hud.caption},
                            {"notice", hud.notice}});
  if (director_.settled()) {
    json.set("spots", describe_spots(director_.layout(), moment.shown()));
  }
  return json;
}

}  // namespace cardtree::gui
