#include "app/window/run_workbench.hpp"

#include <utility>

#include "view/workbench/workbench.hpp"

namespace cardtree::app {

WorkbenchResult run_workbench(Window& window, Recording recording, view::Workspace workspace,
                              std::function<void(const Recording&)> keep) {
  view::Editor editor{std::move(recording), std::move(workspace), std::move(keep)};
  gui::bench::Workbench workbench{editor, window.desk()};
  const bool closed = !window.show(workbench);
  if (!editor.workspace().unsaved().empty()) {
    editor.discard_retimings();
  }
  return {editor.workspace().content(), editor.workspace().looks(), closed};
}

}  // namespace cardtree::app
