#pragma once

namespace cardtree::platform {

/// Whether standard error is a terminal, and not a file or a pipe.
bool stderr_is_terminal();

}  // namespace cardtree::platform
