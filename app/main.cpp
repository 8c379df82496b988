#include "app/commands/commands.hpp"

int main(int argc, char** argv) {
  using namespace cardtree::app;
  const std::vector<Subcommand> subcommands{
#if CARDTREE_GUI
      play_subcommand(),   render_subcommand(),   export_subcommand(),
#endif
      run_subcommand(),    timeline_subcommand(), new_subcommand(),       check_subcommand(),
      schema_subcommand(), text_subcommand(),     atlas_subcommand(),     test_subcommand(),
      verify_subcommand(), shrink_subcommand(),   sim_subcommand(),       serve_subcommand(),
      join_subcommand(),   table_subcommand(),    translate_subcommand(),
  };
  return static_cast<int>(dispatch(subcommands, argc, argv));
}
