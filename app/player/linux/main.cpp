#include <string>
#include <vector>

#include "app/cli/console.hpp"
#include "app/player/desktop.hpp"

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  return cardtree::app::run_player(arguments, cardtree::app::print_error);
}
