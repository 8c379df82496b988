#include "app/window/show_session.hpp"

#include "app/window/window.hpp"
#include "view/ui/battle_screen.hpp"

namespace cardtree::app {

Result<void> show_session(Session& session, const SessionOptions& options) {
  using gui::Button;
  const Content content = session.seen().encounter().content();
  const Result<Looks> looks = Looks::load(content);
  if (!looks) {
    return looks.errors();
  }
  Result<Window> window = Window::open(options.language);
  if (!window) {
    return window.errors();
  }
  window->set_title(options.title);

  gui::BattleScreen screen{
      window->desk(), session, {content, *looks, options.bot, options.bot_seed}, {Button::quit}};
  gui::Director& director = screen.director();
  director.hud().result_buttons = {Button::quit};
  screen.when_idle([&] {
    return options.should_close && options.should_close() ? std::optional{Button::quit}
                                                          : std::nullopt;
  });
  while (window->show(screen) && screen.take_request() != Button::quit) {
    director.notify(director.writer().ui("ui.notice.needs_host"));
  }
  if (options.on_close) {
    options.on_close(director.moment().shown());
  }
  return {};
}

}  // namespace cardtree::app
