#include "view/platform/system/terminal.hpp"

#include <unistd.h>

namespace cardtree::platform {

bool stderr_is_terminal() { return isatty(STDERR_FILENO) != 0; }

bool can_ask_at_terminal() { return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0; }

}  // namespace cardtree::platform
