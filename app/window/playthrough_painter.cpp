#include "app/window/playthrough_painter.hpp"

#include "view/ui/hud/pickers.hpp"
#include "view/ui/hud/run_pages.hpp"

namespace cardtree::app {
namespace {

/// Plays the commands again, for the battle after each. They have succeeded once, so none can fail.
gui::ScenePlayer player_of(const Playthrough& played, const Looks& looks) {
  std::optional<gui::ScenePlayer> player;
  static_cast<void>(for_each_tree(played, Detail::tree,
                                  [&](std::size_t /*place*/, ActionTree tree, const Battle& after) {
                                    if (!player) {
                                      player.emplace(looks, after, played.before);
                                    }
                                    player->push(std::move(tree), after);
                                  }));
  return std::move(player).value();
}

}  // namespace

PlaythroughPainter::PlaythroughPainter(const Playthrough& played, const Looks& looks,
                                       const std::string& language)
    : player_(player_of(played, looks)),
      painter_(Writer{played.battle.encounter().content(), language}) {
  const std::optional<int> seat = played.viewer.value_or(Viewer{}).seat;
  heroes_.front() = seat.value_or(0);
  side_ = played.battle.encounter().seat(heroes_.front()).side;
  for (const Command& command : played.commands) {
    // In a duel it keeps to one side, as a player would.
    const Encounter& encounter = played.battle.encounter();
    const bool is_own = encounter.seat(command.hero).side == encounter.seat(heroes_.back()).side;
    heroes_.push_back(is_own ? seat.value_or(command.hero) : heroes_.back());
  }
}

void PlaythroughPainter::paint(gui::Painter& painter) {
  player_.redraw({.writer = &painter_.cache().writer(), .left = side_});
  const gui::Scene scene = player_.scene(heroes_[animator().current_tree()]);
  gui::HudState hud;
  gui::HudCache& cache = painter_.cache();
  cache.follow(scene);
  if (gui::waits_for_way(scene, cache)) {
    hud.map = gui::map_page(*cache.run());
    hud.map->asks = true;
  } else if (const Choice* choice = scene.after.choice(); choice != nullptr && !animator().busy()) {
    hud.page = gui::room_page(scene, cache);
    if (!hud.page && !choice->options.empty()) {
      hud.picker = gui::choice_picker(scene, cache, *choice);
    }
  }
  painter_.paint(painter, scene, hud);
}

}  // namespace cardtree::app
