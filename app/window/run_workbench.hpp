#pragma once

#include <functional>

#include "app/window/window.hpp"
#include "cardtree/replay.hpp"
#include "view/workbench/editing/workspace.hpp"

namespace cardtree::app {

struct WorkbenchResult {
  /// The packs as they last loaded, without any unsaved retiming.
  Content content;
  Looks looks;
  /// The window was closed.
  bool closed = false;
};

/// Shows the workbench until it is left. `keep` is given the recording whenever that changes.
WorkbenchResult run_workbench(Window& window, Recording recording, view::Workspace workspace,
                              std::function<void(const Recording&)> keep);

}  // namespace cardtree::app
