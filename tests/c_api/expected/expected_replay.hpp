#pragma once

#include <filesystem>

#include "cardtree/looks.hpp"

namespace cardtree::test {

/// How the C++ API plays a replay: its `file`, its `commands`, the `hashes` after its start and
/// after each command, and all of its `markers`, each as [kind, time, tree, node, index].
Result<Json> expected_replay(const std::filesystem::path& file, const Looks& looks);

}  // namespace cardtree::test
