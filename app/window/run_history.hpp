#pragma once

#include <filesystem>
#include <vector>

#include "cardtree/replay.hpp"
#include "view/ui/screens/dialogs.hpp"

namespace cardtree::app {

/// Adds a run that has ended to the file. One that cannot be read is left untouched.
Result<void> add_to_history(const std::filesystem::path& file, const Recording& ended);
/// The ended runs that these packs define, newest first. None if there is no file.
Result<std::vector<gui::PastRun>> read_history(const std::filesystem::path& file,
                                               const Content& content);

}  // namespace cardtree::app
