#pragma once

#include "tests/replay/yard.hpp"
#include "view/workbench/editing/editor.hpp"

namespace cardtree::test {

inline view::Editor open_editor(const Yard& yard, Recording recording) {
  const Content content = yard.content();
  return {std::move(recording),
          {content, must(Looks::load(content)), {yard.pack()}, {CARDTREE_DATA_DIR}}};
}

inline view::Editor open_editor(const Yard& yard, std::string_view script) {
  return open_editor(yard, yard.record("drill", script));
}

/// Lets the editor look at the disk once.
inline void notice_edits(view::Editor& editor) { editor.update(1000); }

inline NodeIndex first_node(const ActionTree& tree, std::string_view action) {
  NodeIndex node = 0;
  while (tree.nodes.at(node).action->id != action) {
    ++node;
  }
  return node;
}

}  // namespace cardtree::test
