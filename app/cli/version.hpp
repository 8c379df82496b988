#pragma once

#include <string>

namespace cardtree::app {

/// What `--version` prints: the program's version, then each stored format's.
std::string version_text();

}  // namespace cardtree::app
