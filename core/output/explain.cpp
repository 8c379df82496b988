#include "core/output/explain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "cardtree/output.hpp"
#include "core/base/utf8.hpp"
#include "core/output/text.hpp"

namespace cardtree {
namespace {

/// A decimal where that is exact, else "1/3".
std::string exact_operand(const Derivation::Step& step) {
  constexpr std::int64_t kMillionths = 1'000'000;
  if (step.numerator % step.denominator == 0) {
    return std::to_string(step.numerator / step.denominator);
  }
  if (kMillionths % step.denominator != 0) {
    return fmt::format("{}/{}", step.numerator, step.denominator);
  }
  const std::int64_t fraction = std::abs(step.numerator % step.denominator);
  std::string text = fmt::format("{}{}.{:06}", step.numerator < 0 ? "-" : "",
                                 std::abs(step.numerator / step.denominator),
                                 fraction * (kMillionths / step.denominator));
  text.erase(text.find_last_not_of('0') + 1);
  return text;
}

std::string derivation_step_text(const Derivation::Step& step) {
  using Op = Derivation::Step::Op;
  const std::string operand = exact_operand(step);
  const std::string holder = step.holder != nullptr ? " " + step.holder->id : "";
  switch (step.op) {
    case Op::add:
      return (step.numerator < 0 ? "" : "+") + operand + holder;
    case Op::multiply:
      return "×" + operand + holder;
    case Op::set:
      return "set to " + operand + holder;
    case Op::at_least:
      return "at least " + operand + holder;
    case Op::at_most:
      return "at most " + operand + holder;
    case Op::base:
      break;
  }
  return operand + " base";
}

/// "5 blocked" and "8 hp lost": the node's results for the derivation's target.
void add_outcome(Explanation& explanation, const ActionTree& tree, const Derivation& derivation) {
  const Node& node = tree.nodes[derivation.node];
  const auto first = std::ssize(explanation.lines);
  std::optional<UnitId> target;
  for (const Datum& datum : tree.data_of(derivation.node)) {
    if (const auto* unit = std::get_if<UnitId>(&datum.value);
        unit != nullptr && datum.role == Datum::Role::target) {
      target = *unit;
    }
    const int* number = std::get_if<int>(&datum.value);
    if (number != nullptr && *number != 0 && datum.role == Datum::Role::result &&
        derivation.of == node.action && (!derivation.target || target == derivation.target)) {
      std::string text = fmt::format("{} {}", *number, datum.name);
      std::ranges::replace(text, '_', ' ');
      // Block is spent before HP is lost, so it is told first.
      std::vector<Explanation::Line>& lines = explanation.lines;
      lines.insert(datum.name == "blocked" ? lines.begin() + first : lines.end(),
                   {std::move(text)});
    }
  }
}

/// A parameter that no author wrote and no modifier changed. The engine's own text is named "<…>".
bool is_untouched_default(const Derivation& derivation) {
  if (derivation.steps.size() != 1) {
    return false;
  }
  const Location& where = derivation.steps.front().where;
  return !where.file || where.file->name().starts_with('<');
}

Explanation explain_silence(const Silence& silence) {
  const std::string owner = silence.owner ? fmt::format(" ({})", to_string(*silence.owner)) : "";
  return {silence.node,
          fmt::format("{}{} did not fire",
                      silence.holder != nullptr ? silence.holder->id : "a rule", owner),
          {{silence.reason, silence.where}},
          true};
}

Json explanation_json(const Explanation& explanation) {
  Json lines = Json::array();
  for (const auto& [words, where] : explanation.lines) {
    Json& line = lines.push(Json::object({{"text", words}}));
    if (where.file) {
      line.set("file", where.file->name());
      line.set("line", where.line());
    }
  }
  return Json::object({{"title", explanation.title}, {"lines", std::move(lines)}});
}

}  // namespace

Explanation explain(const Derivation& derivation) {
  Explanation explanation{.node = derivation.node, .title = derivation.name};
  if (derivation.of != nullptr && derivation.of->id != derivation.name) {
    explanation.title = derivation.of->id + (derivation.name.empty() ? "" : " " + derivation.name);
  }
  if (derivation.target) {
    explanation.title += " on " + to_string(*derivation.target);
  }
  for (const Derivation::Step& step : derivation.steps) {
    explanation.lines.push_back({derivation_step_text(step), step.where});
  }
  explanation.lines.push_back({fmt::format("= {}", derivation.result)});
  return explanation;
}

std::vector<Explanation> explain(const ActionTree& tree) {
  std::multimap<NodeIndex, Explanation> by_node;
  for (const Derivation& derivation : tree.derivations) {
    if (is_untouched_default(derivation)) {
      continue;
    }
    Explanation explanation = explain(derivation);
    if (derivation.node < tree.nodes.size()) {
      add_outcome(explanation, tree, derivation);
    }
    by_node.emplace(derivation.node, std::move(explanation));
  }
  for (const Silence& silence : tree.silences) {
    by_node.emplace(silence.node, explain_silence(silence));
  }
  std::vector<Explanation> explanations;
  explanations.reserve(by_node.size());
  for (auto& [node, explanation] : by_node) {
    explanations.push_back(std::move(explanation));
    explanations.back().node = node < tree.nodes.size() ? node : 0;
  }
  return explanations;
}

std::string explanation_text(const ActionTree& tree) {
  constexpr std::size_t kPlaceColumn = 44;
  std::string text;
  NodeIndex last = kNoNode;
  for (const Explanation& explanation : explain(tree)) {
    if (std::exchange(last, explanation.node) != explanation.node) {
      text += fmt::format("  why {}\n", node_label(tree, explanation.node));
    }
    text += fmt::format("    {}\n", explanation.title);
    for (const auto& [words, where] : explanation.lines) {
      const std::size_t gap = kPlaceColumn - std::min(display_width(words), kPlaceColumn - 2);
      text += fmt::format("      {}{}\n", words,
                          where.file ? std::string(gap, ' ') + file_and_line(where) : "");
    }
  }
  return text;
}

Json explained_json(const ActionTree& tree) {
  std::map<NodeIndex, Json> why;
  for (const Explanation& explanation : explain(tree)) {
    why[explanation.node].push(explanation_json(explanation));
  }
  return to_json(tree, {.node = [&](NodeIndex node, Json& json) {
                   if (const auto found = why.find(node); found != why.end()) {
                     json.set("why", found->second);
                   }
                 }});
}

std::string file_and_line(const Location& where) {
  return where.file ? fmt::format("{}:{}", where.file->name(), where.line()) : "";
}

}  // namespace cardtree
