#pragma once

#include "app/cli/console.hpp"

namespace cardtree::app {

/// Reports errors that stop nothing as warnings.
inline void warn(Diagnostics diagnostics) {
  for (Diagnostic& diagnostic : diagnostics) {
    diagnostic.severity = Severity::warning;
  }
  report(diagnostics);
}

}  // namespace cardtree::app
