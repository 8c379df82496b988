#pragma once

#include "tests/replay/yard.hpp"
#include "view/editing/session.hpp"

namespace cardtree::test {

inline view::Session open_session(const Yard& yard, Recording recording) {
  const Content content = yard.content();
  return {std::move(recording),
          {content, must(Looks::load(content)), {yard.pack()}, {CARDTREE_DATA_DIR}}};
}

inline view::Session open_session(const Yard& yard, std::string_view script) {
  return open_session(yard, yard.record("drill", script));
}

/// Lets the session look at the disk once.
inline void notice_edits(view::Session& session) { session.update(1000); }

inline NodeIndex first_node(const ActionTree& tree, std::string_view action) {
  NodeIndex node = 0;
  while (tree.nodes.at(node).action->id != action) {
    ++node;
  }
  return node;
}

}  // namespace cardtree::test
