#pragma once

#include <string>

namespace cardtree {

/// The variable's value in UTF-8, whatever the process's code page. Empty if it is not set.
std::string environment_variable(const char* name);

}  // namespace cardtree
