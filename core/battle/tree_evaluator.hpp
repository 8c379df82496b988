#pragma once

#include <memory>
#include <vector>

#include "cardtree/result.hpp"
#include "cardtree/snapshot.hpp"
#include "cardtree/tree.hpp"

namespace cardtree::compiler {
class TreeExpressions;
struct TreeExpression;
}  // namespace cardtree::compiler

namespace cardtree {

/// Runs expressions about the nodes of one finished tree on the rules' interpreter. It is given
/// only the tree and the snapshot before it, so it serves trees from a replay or a server too.
///
/// A node sees the state once its own changes are made, and before those of its children.
/// docs/animation-expressions.md says what each part of `event` means.
class TreeEvaluator {
 public:
  /// All three must outlive it.
  TreeEvaluator(const compiler::TreeExpressions& linked, const ActionTree& tree,
                const Snapshot& before);
  TreeEvaluator(const TreeEvaluator&) = delete;
  TreeEvaluator& operator=(const TreeEvaluator&) = delete;
  ~TreeEvaluator();

  /// Every node. The state only moves forwards, so nodes must be asked about in this order.
  [[nodiscard]] std::vector<NodeIndex> order() const;
  /// True is 1 and false is 0. Fails if the expression faults, as on dividing by zero.
  Result<double> evaluate(const compiler::TreeExpression& expression, NodeIndex node);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace cardtree
