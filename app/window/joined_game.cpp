#include "app/window/joined_game.hpp"

#include <memory>
#include <utility>
#include <vector>

namespace cardtree::app {

JoinedGame::JoinedGame(Window& window, Session& session, const Looks& looks,
                       JoinedGameOptions options)
    : window_(window), options_(std::move(options)) {
  window.screens().clear();
  window.use_looks(looks, options_.tools);
  window.set_title(options_.title);

  const auto on_request = [this](gui::Button request) {
    if (request == options_.exit || request == gui::Button::quit) {
      close();
    } else if (controller_ != nullptr) {
      controller_->notify(controller_->writer().ui("ui.notice.needs_host"));
    }
  };
  const auto when_idle = [this] {
    return options_.should_close && options_.should_close() ? std::optional{options_.exit}
                                                            : std::nullopt;
  };
  auto screen = std::make_unique<gui::BattleScreen>(
      window.ui(), session,
      gui::BattleScreenOptions{.words = session.seen().encounter().content(),
                               .looks = looks,
                               .bot = options_.bot,
                               .bot_seed = options_.bot_seed,
                               .tools = options_.tools},
      std::vector{options_.exit},
      gui::BattleHooks{.on_request = on_request, .when_idle = when_idle});
  controller_ = &screen->controller();
  controller_->set_info({.result_buttons = {options_.exit}});
  window.screens().push(std::move(screen));
}

void JoinedGame::close() {
  if (gui::BattleController* controller = std::exchange(controller_, nullptr)) {
    if (options_.on_close) {
      options_.on_close(controller->scene().shown());
    }
    window_.screens().clear();
  }
}

}  // namespace cardtree::app
