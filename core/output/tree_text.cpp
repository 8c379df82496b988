#include <fmt/core.h>

#include <algorithm>
#include <variant>
#include <vector>

#include "core/base/utf8.hpp"
#include "core/output/text.hpp"
#include "core/output/vocabulary.hpp"

namespace cardtree::output {
namespace {

/// Past this depth lines are indented no further, and give their depth as a number.
constexpr std::size_t kDeepestIndent = 24;
constexpr std::size_t kChangeColumn = 52;

std::string copy_name(CardId card, const Snapshot& after) {
  const Snapshot::Card* copy = after.card(card);
  return fmt::format("{}#{}", copy != nullptr ? copy->definition->id : "card",
                     static_cast<int>(card));
}

std::string_view or_none(std::string_view name) { return name.empty() ? "none" : name; }

/// " hero 0 → enemy 0, enemy 1", leaving out a target that is just the source.
std::string units_text(const ActionTree& tree, NodeIndex node) {
  const std::optional<UnitId> source = tree.nodes[node].source;
  std::vector<UnitId> targets = tree.targets(node);
  targets.erase(std::ranges::unique(targets).begin(), targets.end());
  if (targets.size() == 1 && targets.front() == source) {
    targets.clear();
  }
  std::string text = source ? to_string(*source) : "";
  const char* separator = source ? " → " : "→ ";
  for (const UnitId target : targets) {
    text += separator + to_string(target);
    separator = ", ";
  }
  return text.empty() ? text : " (" + text + ")";
}

}  // namespace
}  // namespace cardtree::output

namespace cardtree {

std::string node_label(const ActionTree& tree, NodeIndex node) {
  const Node& labelled = tree.nodes[node];
  std::string label = labelled.action->id;
  if (!labelled.move.empty()) {
    return fmt::format("{} {}", label, labelled.move);
  }
  if (labelled.subject != nullptr) {
    label += " " + labelled.subject->id;
  }
  // A label that names a card is clear without the numbers.
  if (labelled.card || labelled.action->full_id == "std:cast") {
    return label;
  }
  for (const Datum& datum : tree.data_of(node)) {
    if (datum.role != Datum::Role::argument) {
      continue;
    }
    if (const auto* name = std::get_if<std::string_view>(&datum.value)) {
      const std::string word = fmt::format(" {}", *name);
      label += label.ends_with(word) ? "" : word;
    } else if (const int* number = std::get_if<int>(&datum.value)) {
      return fmt::format("{} {}", label, *number);
    }
  }
  return label;
}

std::string change_text(const Change& change, const Snapshot& after) {
  const std::string holder = output::changes_a_card(change.kind) && change.card
                                 ? output::copy_name(*change.card, after)
                                 : output::holder_name(change);
  const std::string subject = change.subject != nullptr ? change.subject->id : "unit";
  switch (change.kind) {
    case Change::Kind::intent:
      return fmt::format("{} intent {} → {}", holder, output::or_none(change.from_name),
                         output::or_none(change.to_name));
    case Change::Kind::arrival:
      return fmt::format("{} arrives: {}", holder, subject);
    case Change::Kind::card_move:
      return fmt::format("{} {} → {}", holder, change.from_name.empty() ? "new" : change.from_name,
                         change.to_name);
    case Change::Kind::card_keyword:
      return fmt::format("{} {} {}", holder, change.to != 0 ? "gains" : "loses", subject);
    case Change::Kind::card_part:
      return fmt::format("{} takes in {}", holder, subject);
    case Change::Kind::card_face:
      return change.subject == &hidden_card() ? holder + " is hidden"
                                              : fmt::format("{} shows as {}", holder, subject);
    case Change::Kind::scene:
      return change.subject != nullptr ? fmt::format("{} {}", change.field, subject)
                                       : std::string{change.field};
    default:
      break;
  }
  if (change.kind == Change::Kind::battle_value && change.field == "result") {
    return fmt::format("result {}", to_string(static_cast<Outcome>(std::clamp(change.to, 0, 2))));
  }
  return fmt::format("{} {} {} → {}", holder, change.field, change.from, change.to);
}

std::string tree_text(const ActionTree& tree, const Snapshot& after) {
  std::vector<std::vector<const Change*>> changes(tree.nodes.size());
  for (const Change& change : tree.changes) {
    changes[change.node].push_back(&change);
  }
  std::vector<std::size_t> depths(tree.nodes.size());
  std::string text;
  for (NodeIndex node = 0; node < tree.nodes.size(); ++node) {
    const std::size_t depth = node == 0 ? 0 : depths[tree.nodes[node].parent] + 1;
    depths[node] = depth;
    if (node == 0 && changes[node].empty()) {
      continue;
    }
    std::string line(2 * std::clamp<std::size_t>(depth, 1, output::kDeepestIndent), ' ');
    if (depth > output::kDeepestIndent) {
      line += fmt::format("[{}] ", depth);
    }
    if (node != 0) {
      line += node_label(tree, node) + output::units_text(tree, node);
    }
    if (changes[node].empty()) {
      text += line + "\n";
    }
    for (const Change* change : changes[node]) {
      const std::size_t width = display_width(line);
      line.append(std::max(output::kChangeColumn, width + 2) - width, ' ');
      text += line + change_text(*change, after) + "\n";
      line.clear();
    }
  }
  return text;
}

}  // namespace cardtree
