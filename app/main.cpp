#include "app/cli/subcommand.hpp"

int main(int argc, char** argv) {
  return static_cast<int>(cardtree::app::dispatch(cardtree::app::all_subcommands(), argc, argv));
}
