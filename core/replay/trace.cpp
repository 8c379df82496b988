#include "core/replay/trace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

namespace cardtree {
namespace {

/// Names nodes by their paths, in time that does not grow with the number of siblings.
class PathNamer {
 public:
  explicit PathNamer(const ActionTree& tree) : tree_(&tree) {}

  std::string path(NodeIndex node) {
    if (node >= tree_->nodes.size()) {
      return {};
    }
    count_up_to(node);
    constexpr std::size_t kMostLevels = 16;
    std::string text = label(node);
    std::size_t levels = 1;
    for (NodeIndex above = tree_->nodes[node].parent; above != kNoNode && above != 0;
         above = tree_->nodes[above].parent) {
      if (++levels > kMostLevels) {
        return "... > " + text;
      }
      text.insert(0, label(above) + " > ");
    }
    return text;
  }

 private:
  void count_up_to(NodeIndex last) {
    while (ordinals_.size() <= last) {
      const Node& node = tree_->nodes[ordinals_.size()];
      ordinals_.push_back(++seen_[{node.parent, node.action, node.subject}]);
    }
  }

  [[nodiscard]] std::string label(NodeIndex node) const {
    const std::string text = short_label(tree_->nodes[node]);
    return ordinals_[node] == 1 ? text : fmt::format("{} ({})", text, ordinals_[node]);
  }

  const ActionTree* tree_;
  std::vector<int> ordinals_;
  std::map<std::tuple<NodeIndex, const Definition*, const Definition*>, int> seen_;
};

std::string name_or_none(std::string_view name) {
  return std::string{name.empty() ? "none" : name};
}

TraceLine change_in_words(const Change& change) {
  const std::string unit = change.unit ? to_string(*change.unit) : "battle";
  const std::string subject = change.subject != nullptr ? change.subject->id : "";
  const std::string card =
      fmt::format("card #{}", static_cast<int>(change.card.value_or(CardId{})));
  TraceLine line{.from = std::to_string(change.from), .to = std::to_string(change.to)};
  switch (change.kind) {
    case Change::Kind::unit_value:
    case Change::Kind::status:
    case Change::Kind::unit_move:
      line.field = fmt::format("{} {}", unit, change.field);
      break;
    case Change::Kind::battle_value:
      line.field = change.field;
      if (change.field == "result") {
        line.from = to_string(static_cast<Outcome>(change.from));
        line.to = to_string(static_cast<Outcome>(change.to));
      }
      break;
    case Change::Kind::intent:
      return {{}, unit + " intent", name_or_none(change.from_name), name_or_none(change.to_name)};
    case Change::Kind::arrival:
      return {{}, unit, "none", name_or_none(subject)};
    case Change::Kind::card_move:
      return {{},
              fmt::format("{}#{}", subject, static_cast<int>(change.card.value_or(CardId{}))),
              name_or_none(change.from_name),
              name_or_none(change.to_name)};
    case Change::Kind::card_value:
      line.field = fmt::format("{} {}", card, change.field);
      break;
    case Change::Kind::card_keyword:
      line.field = fmt::format("{} {}", card, subject);
      break;
    case Change::Kind::card_part:
    case Change::Kind::card_face:
      return {{}, fmt::format("{} {}", card, change.field), "none", subject};
    case Change::Kind::scene:
      return {{}, std::string{change.field}, "none", name_or_none(subject)};
  }
  return line;
}

void append_trace(const ActionTree& tree, std::size_t limit, std::vector<std::string>& lines) {
  PathNamer namer{tree};
  for (const Change& change : tree.changes) {
    if (lines.size() >= limit) {
      return;
    }
    TraceLine line = change_in_words(change);
    line.action = namer.path(change.node);
    lines.push_back(to_string(line));
  }
}

}  // namespace

std::string to_string(const TraceLine& line) {
  return fmt::format("{}: {} {} -> {}", line.action, line.field, line.from, line.to);
}

TraceLine parse_trace_line(std::string_view text) {
  const std::size_t colon = text.find(": ");
  const std::size_t arrow = text.rfind(" -> ");
  if (colon == std::string_view::npos || arrow == std::string_view::npos || arrow < colon + 2) {
    return {};
  }
  const std::string_view middle = text.substr(colon + 2, arrow - colon - 2);
  const std::size_t space = middle.rfind(' ');
  if (space == std::string_view::npos) {
    return {};
  }
  return {std::string{text.substr(0, colon)}, std::string{middle.substr(0, space)},
          std::string{middle.substr(space + 1)}, std::string{text.substr(arrow + 4)}};
}

std::string short_label(const Node& node) {
  std::string label = node.action != nullptr ? node.action->id : "?";
  if (node.subject != nullptr) {
    label += ' ' + node.subject->id;
  }
  if (!node.move.empty()) {
    label += ' ';
    label += node.move;
  }
  return label;
}

std::string node_path(const ActionTree& tree, NodeIndex node) { return PathNamer{tree}.path(node); }

std::vector<std::string> trace(const ActionTree& tree, std::size_t limit) {
  std::vector<std::string> lines;
  append_trace(tree, limit, lines);
  return lines;
}

std::vector<std::string> trace(const Opening& opening, std::size_t limit) {
  std::vector<std::string> lines;
  for (const auto* row : {&opening.before.hero_row, &opening.before.enemy_row}) {
    for (const UnitId unit : *row) {
      lines.push_back(to_string(TraceLine{"set-up", to_string(unit) + " hp", "0",
                                          std::to_string(opening.before.unit(unit)->hp)}));
    }
  }
  append_trace(opening.tree, limit, lines);
  return lines;
}

}  // namespace cardtree
