#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "core/testing/expect.hpp"
#include "core/testing/pattern.hpp"

namespace cardtree {
namespace {

/// One line of a `tree`, with the lines indented below it.
struct TreeLine {
  NodePattern pattern;
  const Json* written = nullptr;
  std::vector<TreeLine> below{};
};

std::size_t indent_of(const Json& line) { return line.text().find_first_not_of(' '); }

Result<std::vector<TreeLine>> parse_tree_lines(std::span<const Json> lines,
                                               const Encounter& encounter) {
  std::vector<TreeLine> parsed;
  while (!lines.empty()) {
    const Json& line = lines.front();
    std::size_t length = 1;
    while (length < lines.size() && indent_of(lines[length]) > indent_of(line)) {
      ++length;
    }
    Result<NodePattern> pattern = NodePattern::parse(line.text(), line.where(), encounter);
    Result<std::vector<TreeLine>> below = parse_tree_lines(lines.subspan(1, length - 1), encounter);
    if (!pattern || !below) {
      return pattern ? below.errors() : pattern.errors();
    }
    parsed.push_back({*std::move(pattern), &line, *std::move(below)});
    lines = lines.subspan(length);
  }
  return parsed;
}

class TreeSearch {
 public:
  /// Finds the match among these nodes that ends first, and returns its end. That leaves the most
  /// nodes for later lines.
  std::optional<NodeIndex> find(const TreeLine& line, const ActionTree& tree, NodeIndex first,
                                NodeIndex end) {
    furthest_ = std::max(furthest_, line.written, std::less<>{});
    std::optional<NodeIndex> found;
    for (NodeIndex node = first; node < found.value_or(end); ++node) {
      if (line.pattern.matches(tree, node) && holds(line.below, tree, node)) {
        found = tree.nodes[node].end;
      }
    }
    return found;
  }

  /// The last line that was looked for, which is the one to blame. Null before any search.
  [[nodiscard]] const Json* furthest() const { return furthest_; }

 private:
  bool holds(const std::vector<TreeLine>& lines, const ActionTree& tree, NodeIndex parent) {
    std::optional<NodeIndex> next = parent + 1;
    for (auto line = lines.begin(); next && line != lines.end(); ++line) {
      next = find(*line, tree, *next, tree.nodes[parent].end);
    }
    return next.has_value();
  }

  const Json* furthest_ = nullptr;
};

std::string what_happened(std::span<const CommandTree> trees) {
  constexpr std::size_t kMostLines = 40;
  std::string text = "what happened:";
  for (const CommandTree& entry : trees) {
    for (const std::string& line : pattern_lines(entry.tree, kMostLines)) {
      text += "\n  " + line;
    }
  }
  return text;
}

struct FoundSpan {
  std::size_t entry = 0;
  PlayedTree::TimeSpan span{};
};

class TimingChecker {
 public:
  TimingChecker(std::span<const CommandTree> trees, const Encounter& encounter,
                const TreePlayer& play_tree, Diagnostics& failures)
      : trees_(trees), encounter_(encounter), failures_(failures) {
    for (const CommandTree& entry : trees) {
      played_.push_back(play_tree(encounter, entry.before, entry.tree));
    }
  }

  void check(const Json& timing) {
    const std::optional<FoundSpan> it = find(timing["of"], 0);
    if (!it) {
      return;
    }
    if (timing.members().size() == 1) {
      failures_.push_back({"this timing checks nothing", timing.where(),
                           "add overlaps, during, before, after, start_ms, end_ms or ms"});
    }
    const auto& [name, start, end] = it->span;
    for (const auto& [key, value, where] : timing.members()) {
      const std::string what = fmt::format("{} of '{}'", key, timing["of"].text());
      if (key == "start_ms" || key == "end_ms") {
        check_number(what, value, key == "start_ms" ? start : end, failures_);
      } else if (key == "ms") {
        check_number(what, value, end - start, failures_);
      } else if (key != "of") {
        check_relation(timing["of"].text(), *it, key, value);
      }
    }
  }

 private:
  void check_relation(const std::string& name, const FoundSpan& it, const std::string& relation,
                      const Json& selector) {
    const std::optional<FoundSpan> other = find(selector, it.entry);
    if (!other) {
      return;
    }
    const PlayedTree::TimeSpan& a = it.span;
    const PlayedTree::TimeSpan& b = other->span;
    const bool holds =
        it.entry != other->entry
            ? relation == "before"
            : (relation == "overlaps" && a.start_ms < b.end_ms && b.start_ms < a.end_ms) ||
                  (relation == "during" && b.start_ms <= a.start_ms && a.end_ms <= b.end_ms) ||
                  (relation == "before" && a.end_ms <= b.start_ms) ||
                  (relation == "after" && a.start_ms >= b.end_ms);
    if (!holds) {
      failures_.push_back(
          {fmt::format("'{}' plays {}-{} and '{}' plays {}-{}, so '{}' fails", name, a.start_ms,
                       a.end_ms, selector.text(), b.start_ms, b.end_ms, relation),
           selector.where()});
    }
  }

  std::optional<FoundSpan> find(const Json& selector, std::size_t first_entry) {
    const std::size_t colon = selector.text().find(": ");
    const Result<NodePattern> pattern =
        NodePattern::parse(selector.text().substr(0, colon), selector.where(), encounter_);
    if (!pattern) {
      failures_.push_back(pattern.errors().front());
      return std::nullopt;
    }
    for (std::size_t entry = first_entry; entry < trees_.size(); ++entry) {
      const ActionTree& tree = trees_[entry].tree;
      for (NodeIndex node = 0; node < tree.nodes.size(); ++node) {
        if (pattern->matches(tree, node)) {
          const PlayedTree::Action& action = played_[entry].actions[node];
          return colon == std::string::npos
                     ? FoundSpan{entry, action.whole}
                     : find_part(entry, action, selector.text().substr(colon + 2), selector);
        }
      }
    }
    failures_.push_back({fmt::format("no action fits '{}'", selector.text()), selector.where(),
                         what_happened(trees_)});
    return std::nullopt;
  }

  std::optional<FoundSpan> find_part(std::size_t entry, const PlayedTree::Action& action,
                                     const std::string& name, const Json& selector) {
    std::string names;
    for (const PlayedTree::TimeSpan& part : action.parts) {
      if (part.name == name) {
        return FoundSpan{entry, part};
      }
      names += ' ' + part.name;
    }
    failures_.push_back({fmt::format("its animation has no part '{}'", name), selector.where(),
                         names.empty() ? "it has no animation" : "its parts are:" + names});
    return std::nullopt;
  }

  std::span<const CommandTree> trees_;
  const Encounter& encounter_;
  Diagnostics& failures_;
  std::vector<PlayedTree> played_;
};

}  // namespace

void check_tree(const Json& lines, std::span<const CommandTree> trees, const Encounter& encounter,
                Diagnostics& failures) {
  const Result<std::vector<TreeLine>> parsed = parse_tree_lines(lines.items(), encounter);
  if (!parsed) {
    failures.push_back(parsed.errors().front());
    return;
  }
  TreeSearch search;
  auto line = parsed->begin();
  for (const CommandTree& entry : trees) {
    const auto end = static_cast<NodeIndex>(entry.tree.nodes.size());
    for (std::optional<NodeIndex> next = 0; next && line != parsed->end();) {
      next = search.find(*line, entry.tree, *next, end);
      line += next ? 1 : 0;
    }
  }
  if (line != parsed->end()) {
    const Json& missing = search.furthest() != nullptr ? *search.furthest() : *line->written;
    failures.push_back(
        {fmt::format("no action here fits '{}'", missing.text().substr(indent_of(missing))),
         missing.where(), what_happened(trees)});
  }
}

void check_counts(const Json& counts, std::span<const CommandTree> trees,
                  const Encounter& encounter, Diagnostics& failures) {
  for (const auto& [line, expected, where] : counts.members()) {
    const Result<NodePattern> pattern = NodePattern::parse(line, where, encounter);
    if (!pattern) {
      failures.push_back(pattern.errors().front());
      continue;
    }
    std::int64_t count = 0;
    for (const CommandTree& entry : trees) {
      for (NodeIndex node = 0; node < entry.tree.nodes.size(); ++node) {
        count += pattern->matches(entry.tree, node) ? 1 : 0;
      }
    }
    const std::size_t before = failures.size();
    check_number(fmt::format("the count of '{}'", line), expected, count, failures);
    if (failures.size() > before && failures.back().hint.empty()) {
      failures.back().hint = what_happened(trees);
    }
  }
}

void check_timing(const Json& timings, std::span<const CommandTree> trees,
                  const Encounter& encounter, const TreePlayer& play_tree, Diagnostics& failures) {
  if (!play_tree) {
    failures.push_back({"timing needs the view, which this runner lacks", timings.where()});
    return;
  }
  TimingChecker checker{trees, encounter, play_tree, failures};
  for (const Json& timing : timings.is_array() ? timings.items() : std::vector{timings}) {
    checker.check(timing);
  }
}

}  // namespace cardtree
