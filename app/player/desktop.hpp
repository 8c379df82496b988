#pragma once

#include <functional>
#include <span>
#include <string>

namespace cardtree::app {

/// Plays the game that lies beside the program until its window is closed, and gives the exit
/// status. `arguments` lack the program's name; the first is a replay to show.
int run_player(std::span<const std::string> arguments,
               const std::function<void(const std::string& text)>& show_failure);

}  // namespace cardtree::app
