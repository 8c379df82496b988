#include "app/player/desktop.hpp"

#include "app/player/player.hpp"
#include "view/platform/system/program_file.hpp"

namespace cardtree::app {

int run_player(std::span<const std::string> arguments,
               const std::function<void(const std::string& text)>& show_failure) {
  const auto player = Player::start(platform::program_file().parent_path());
  Result<void> started = player.errors();
  if (player && !arguments.empty()) {
    const std::string& replay = arguments.front();
    started = (*player)->show_replay(std::u8string{replay.begin(), replay.end()});
  }
  if (!started) {
    show_failure(failure_text(started.errors()));
    return 1;
  }
  (*player)->window().run();
  (*player)->game().close_screens();
  return 0;
}

}  // namespace cardtree::app
