#include "app/workbench/run.hpp"

#include <utility>

#include "view/workbench/workbench.hpp"

namespace cardtree::app {

WorkbenchResult run_workbench(Window& window, Recording recording, view::Workspace workspace,
                              std::function<void(const Recording&)> keep) {
  view::Session session{std::move(recording), std::move(workspace), std::move(keep)};
  gui::bench::Workbench workbench{session, window.desk()};
  const bool closed = !window.show(workbench);
  if (!session.workspace().unsaved().empty()) {
    session.discard_retimings();
  }
  return {session.workspace().content(), session.workspace().looks(), closed};
}

}  // namespace cardtree::app
