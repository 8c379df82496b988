#pragma once

#include <string>
#include <vector>

#include "cardtree/snapshot.hpp"
#include "cardtree/tree.hpp"

/// Words for what `Detail::explained` records.
namespace cardtree {

struct Explanation {
  struct Line {
    std::string text{};
    /// The rule behind it, if there is one.
    Location where{};
  };

  NodeIndex node = kNoNode;
  /// "attack amount on enemy 0", or "ember (hero 0) did not fire".
  std::string title{};
  /// "6 base", "+3 strength", "×1.5 vulnerable", "= 13", "5 blocked"; or why a rule did not fire.
  std::vector<Line> lines{};
  /// About a rule that did not fire, not a number.
  bool silence = false;
};

Explanation explain(const Derivation& derivation);
/// Explains how each number was worked out and what it did, and why each silent rule did not fire.
/// They come in the order of their nodes.
std::vector<Explanation> explain(const ActionTree& tree);

/// For a terminal: each action that has something to explain, then its lines with their places.
std::string explanation_text(const ActionTree& tree);
/// The tree as `to_json` writes it, with `why` on each node that has something to explain.
Json explained_json(const ActionTree& tree);

/// "file:line", or "" for nowhere.
std::string file_and_line(const Location& where);

}  // namespace cardtree
