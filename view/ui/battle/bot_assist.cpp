#include "view/ui/battle/bot_assist.hpp"

#include <utility>

#include "view/ui/battle/hero_selector.hpp"

namespace cardtree::gui {
namespace {

constexpr BotOptions kHintBot{.kind = BotKind::search};

}  // namespace

BotAssist::BotAssist(const std::optional<BotOptions>& autoplay, std::uint64_t seed)
    : hint_bot_(kHintBot, 0), autoplay_bot_(autoplay.value_or(kHintBot), seed) {}

void BotAssist::start_thinking(const Session& session, int hero, bool autoplay) {
  if (!hint_bot_.thinking() && std::exchange(wants_hint_, false) && can_act(session, hero)) {
    hint_bot_.ask(session.seen(), hero);
  }
  if (!autoplay) {
    streak_ = {};
  }
  for (int seat = 0; autoplay && seat < session.seen().encounter().seats(); ++seat) {
    if (!autoplay_bot_.thinking() && can_act(session, seat)) {
      autoplay_bot_.ask(session.seen(), seat);
    }
  }
}

bool BotAssist::may_autoplay(const Battle& battle, const Command& command) {
  const bool may = streak_.admits(battle, command);
  if (!may) {
    streak_ = {};
  }
  return may;
}

void BotAssist::forget_all() {
  hint_bot_.forget();
  autoplay_bot_.forget();
}

}  // namespace cardtree::gui
