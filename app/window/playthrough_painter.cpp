#include "app/window/playthrough_painter.hpp"

#include "view/ui/hud/pickers.hpp"
#include "view/ui/hud/run_pages.hpp"

namespace cardtree::app {
namespace {

/// Plays the commands again, for the battle after each. They have succeeded once, so none can fail.
gui::ScenePlayer player_of(const Playthrough& played, const Looks& looks) {
  Battle battle = Battle::start(played.battle.encounter(), played.seed, Detail::none)->battle;
  gui::ScenePlayer player{looks, battle, played.before};
  player.push(played.trees.front(), battle);
  for (std::size_t i = 0; i < played.commands.size(); ++i) {
    static_cast<void>(battle.apply(played.commands[i], Detail::none));
    player.push(played.trees[i + 1], battle);
  }
  return player;
}

}  // namespace

PlaythroughPainter::PlaythroughPainter(const Playthrough& played, const Looks& looks,
                                       const std::string& language)
    : player_(player_of(played, looks)),
      painter_(Writer{played.battle.encounter().content(), language}) {
  for (const Command& command : played.commands) {
    heroes_.push_back(command.hero);
  }
}

void PlaythroughPainter::paint(gui::Painter& painter) {
  player_.redraw({.writer = &painter_.cache().writer()});
  const gui::Scene scene = player_.scene(heroes_[animator().current_tree()]);
  gui::HudState hud;
  gui::HudCache& cache = painter_.cache();
  cache.follow(scene);
  if (gui::waits_for_way(scene, cache)) {
    hud.map = gui::map_page(*cache.run());
    hud.map->asks = true;
  } else if (const Choice* choice = scene.after.choice(); choice != nullptr && !animator().busy()) {
    hud.page = gui::room_page(scene, cache);
    if (!hud.page) {
      hud.picker = gui::choice_picker(scene, cache, *choice);
    }
  }
  painter_.paint(painter, scene, hud);
}

}  // namespace cardtree::app
