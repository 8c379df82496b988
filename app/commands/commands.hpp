#pragma once

#include "app/cli/subcommand.hpp"

namespace cardtree::app {

// Each is defined in the file of its name.
Subcommand play_subcommand();
Subcommand render_subcommand();
Subcommand export_subcommand();
Subcommand run_subcommand();
Subcommand timeline_subcommand();
Subcommand new_subcommand();
Subcommand check_subcommand();
Subcommand schema_subcommand();
Subcommand text_subcommand();
Subcommand translate_subcommand();
Subcommand atlas_subcommand();
Subcommand table_subcommand();
Subcommand test_subcommand();
Subcommand verify_subcommand();
Subcommand shrink_subcommand();
Subcommand sim_subcommand();
Subcommand serve_subcommand();
Subcommand join_subcommand();

}  // namespace cardtree::app
