#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cardtree/battle.hpp"

namespace cardtree {

/// A line such as "attack 8 enemy 0 blocked=2", which picks out nodes of a tree.
class NodePattern {
 public:
  /// Fails on an action or a name that the content lacks. Otherwise a misspelt name would pass a
  /// check for a count of 0.
  static Result<NodePattern> parse(std::string_view line, const Location& where,
                                   const Encounter& encounter);

  [[nodiscard]] bool matches(const ActionTree& tree, NodeIndex node) const;

 private:
  std::string action_;
  std::vector<std::string> words_;
};

/// A pattern line for each node below the root, indented by depth, up to `limit` of them.
std::vector<std::string> pattern_lines(const ActionTree& tree, std::size_t limit);

}  // namespace cardtree
