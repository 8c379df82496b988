#include "app/window/joined_game.hpp"

#include <memory>
#include <utility>
#include <vector>

#include "app/window/window.hpp"
#include "view/ui/screens/battle_screen.hpp"

namespace cardtree::app {

Result<void> show_joined_game(Session& session, const JoinedGameOptions& options) {
  using gui::Button;
  const Content content = session.seen().encounter().content();
  const Result<Looks> looks = Looks::load(content);
  if (!looks) {
    return looks.errors();
  }
  const auto opened = Window::open(options.language);
  if (!opened) {
    return opened.errors();
  }
  Window& window = **opened;
  window.use_looks(*looks, true);
  window.set_title(options.title);

  gui::BattleController* controller = nullptr;
  const auto leave = [&] {
    if (options.on_close && !window.screens().empty()) {
      options.on_close(controller->scene().shown());
    }
    window.screens().clear();
  };
  const auto on_request = [&](Button request) {
    if (request == Button::quit) {
      leave();
    } else {
      controller->notify(controller->writer().ui("ui.notice.needs_host"));
    }
  };
  const auto when_idle = [&] {
    return options.should_close && options.should_close() ? std::optional{Button::quit}
                                                          : std::nullopt;
  };
  auto screen = std::make_unique<gui::BattleScreen>(
      window.ui(), session,
      gui::BattleScreenOptions{content, *looks, options.bot, options.bot_seed},
      std::vector{Button::quit},
      gui::BattleHooks{.on_request = on_request, .when_idle = when_idle});
  controller = &screen->controller();
  controller->set_info({.result_buttons = {Button::quit}});
  window.screens().push(std::move(screen));

  window.run();
  leave();
  return {};
}

}  // namespace cardtree::app
