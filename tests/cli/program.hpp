#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "cardtree/output.hpp"
#include "tests/support/process.hpp"

namespace cardtree::test {

inline constexpr const char* kYard = CARDTREE_SOURCE_DIR "/tests/cli/pack";

/// `cardtree run` on the battle of tests/cli/pack.
inline Finished run_drill(std::vector<std::string> flags) {
  flags.insert(flags.begin(), {"run", "drill", "--pack", kYard});
  return run_cardtree(flags);
}

/// What it printed, or null if that is not JSON.
inline Json printed_json(const Finished& finished) {
  const Result<Json> json = parse_json(finished.out, "output", {.max_depth = kTreeJsonDepth});
  EXPECT_TRUE(json) << finished.out << finished.err;
  return json ? *json : Json{};
}

/// The first node of this action, in preorder; null if there is none.
inline Json find_action(const Json& node, std::string_view action) {
  if (node["action"].text() == action) {
    return node;
  }
  for (const Json& child : node["children"].items()) {
    if (Json found = find_action(child, action); !found.is_null()) {
      return found;
    }
  }
  return {};
}

inline testing::AssertionResult says(std::string_view text, std::string_view part) {
  if (text.find(part) == std::string_view::npos) {
    return testing::AssertionFailure() << "no '" << part << "' in:\n" << text;
  }
  return testing::AssertionSuccess();
}

/// Whether it ended with this status and this in its message.
inline testing::AssertionResult fails(const Finished& finished, int status, std::string_view part) {
  if (finished.status != status) {
    return testing::AssertionFailure() << "status " << finished.status << ":\n" << finished.err;
  }
  return says(finished.err, part);
}

}  // namespace cardtree::test
