#include "view/platform/system/terminal.hpp"

#include <unistd.h>

namespace cardtree::platform {

bool stderr_is_terminal() { return isatty(STDERR_FILENO) != 0; }

}  // namespace cardtree::platform
