#include <algorithm>
#include <utility>
#include <vector>

#include "view/ui/battle/battle_controller.hpp"
#include "view/ui/hud/run_pages.hpp"

namespace cardtree::gui {

void BattleController::open_due_page() {
  if (!session_.seen().encounter().is_run()) {
    return;
  }
  HudCache& cache = view_.cache();
  cache.follow(scene());
  if (!idle() || hud_.autoplay || hud_.page || (hud_.map && hud_.map->asks)) {
    return;
  }
  if (waits_for_way(scene(), cache)) {
    hud_.map = map_page(*cache.run());
    hud_.map->asks = true;
  } else if (hud_.page = room_page(scene(), cache); !hud_.page) {
    return;
  }
  hud_.focus = {};
  ++picker_changes_;
  dirty_ = true;
}

void BattleController::close_pages() {
  hud_.page.reset();
  if (hud_.map && hud_.map->asks) {
    hud_.map.reset();
  }
}

void BattleController::toggle_map() {
  const std::optional<RunStatus>& run = view_.cache().run();
  if (!run || hud_.picker || (hud_.map && hud_.map->asks)) {
    return;
  }
  hud_.held.reset();
  hud_.map = hud_.map ? std::nullopt : std::optional{map_page(*run)};
  ++picker_changes_;
}

void BattleController::browse_deck() {
  if (view_.cache().run()) {
    browse(deck_picker(scene(), view_.cache(), run_deck(scene())));
  }
}

void BattleController::on_event(const hud_event::Take& event) {
  const Choice* choice = session_.seen().choice();
  if (!hud_.page || hud_.picker || choice == nullptr || !session_.controls(choice->hero)) {
    return;
  }
  const RoomPage::Option& option = hud_.page->options[event.index];
  if (option.answers.empty()) {
    notify(writer().ui("ui.run.too_dear"));
  } else if (option.opens) {
    pickers_.open(branch_picker(scene(), view_.cache(), option));
    ++picker_changes_;
  } else {
    hud_.paused = false;
    queue_.add({.kind = Command::Kind::choose, .hero = choice->hero, .picks = option.answers},
               session_.seen().turn());
  }
}

void BattleController::on_event(const hud_event::Go& event) {
  const std::vector<int>& ways = view_.cache().run()->ways;
  const auto way = std::ranges::find(ways, event.place);
  if (hud_.map && hud_.map->asks && way != ways.end()) {
    go({static_cast<int>(way - ways.begin())});
  }
}

void BattleController::go(std::vector<int> way) {
  const int seats = session_.seen().encounter().seats();
  for (int step = 0; step < seats; ++step) {
    if (const int hero = (heroes_.current() + step) % seats; can_act(session_, hero)) {
      hud_.paused = false;
      queue_.add({.kind = Command::Kind::go, .hero = hero, .picks = std::move(way)},
                 session_.seen().turn());
      return;
    }
  }
}

}  // namespace cardtree::gui
