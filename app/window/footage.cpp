#include "app/window/footage.hpp"

#include "view/ui/battle/pickers.hpp"

namespace cardtree::app {
namespace {

/// The steps that it takes again have all succeeded once.
gui::Feed feed_of(const Playthrough& played, const Looks& looks) {
  Battle battle = Battle::start(played.battle.encounter(), played.seed, Detail::none)->battle;
  gui::Feed feed{looks, battle, played.before};
  feed.push(played.trees.front(), battle);
  for (std::size_t i = 0; i < played.commands.size(); ++i) {
    static_cast<void>(battle.apply(played.commands[i], Detail::none));
    feed.push(played.trees[i + 1], battle);
  }
  return feed;
}

}  // namespace

Footage::Footage(const Playthrough& played, const Looks& looks, const std::string& language)
    : feed_(feed_of(played, looks)),
      picture_(Writer{played.battle.encounter().content(), language}) {
  for (const Command& command : played.commands) {
    speakers_.push_back(command.hero);
  }
}

void Footage::paint(gui::Painter& painter) {
  feed_.redraw({.language = picture_.captions().writer().language()});
  const gui::Moment moment = feed_.moment(speakers_[animator().current_tree()]);
  gui::HudState hud;
  if (const Choice* choice = moment.after.choice(); choice != nullptr && !animator().busy()) {
    hud.picker = gui::choice_picker(moment, picture_.captions(), *choice);
  }
  picture_.paint(painter, moment, hud);
}

}  // namespace cardtree::app
