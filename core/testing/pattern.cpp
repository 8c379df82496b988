#include "core/testing/pattern.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "core/replay/definitions.hpp"
#include "core/replay/trace.hpp"
#include "core/testing/expect.hpp"

namespace cardtree {
namespace {

/// Splits at spaces, but keeps "enemy 0" and "source=hero 1" whole.
std::vector<std::string> pattern_words(std::string_view line) {
  std::vector<std::string> words;
  for (std::size_t first = line.find_first_not_of(' '); first != std::string_view::npos;) {
    const std::size_t end = line.find(' ', first);
    const std::string word{line.substr(first, end - first)};
    if (!words.empty() &&
        parse_unit(words.back().substr(words.back().find('=') + 1) + ' ' + word)) {
      words.back() += ' ' + word;
    } else {
      words.push_back(word);
    }
    first = line.find_first_not_of(' ', end);
  }
  return words;
}

bool datum_reads(const Datum& datum, std::string_view text) {
  if (const auto* number = std::get_if<int>(&datum.value)) {
    return std::to_string(*number) == text;
  }
  if (const auto* flag = std::get_if<bool>(&datum.value)) {
    return text == (*flag ? "true" : "false");
  }
  if (const auto* unit = std::get_if<UnitId>(&datum.value)) {
    return to_string(*unit) == text;
  }
  if (const auto* definition = std::get_if<const Definition*>(&datum.value)) {
    return is_called(*definition, text);
  }
  const auto* name = std::get_if<std::string_view>(&datum.value);
  return name != nullptr && *name == text;
}

std::optional<int> first_whole_argument(const ActionTree& tree, NodeIndex node) {
  for (const Datum& datum : tree.data_of(node)) {
    if (const auto* number = std::get_if<int>(&datum.value);
        number != nullptr && datum.role == Datum::Role::argument) {
      return *number;
    }
  }
  return std::nullopt;
}

bool word_fits(const std::string& word, const ActionTree& tree, NodeIndex index) {
  const Node& node = tree.nodes[index];
  const std::span<const Datum> data = tree.data_of(index);
  if (const std::size_t equals = word.find('='); equals != std::string::npos) {
    const std::string name = word.substr(0, equals);
    const std::string value = word.substr(equals + 1);
    if (name == "source") {
      return (node.source ? to_string(*node.source) : "none") == value;
    }
    return std::ranges::any_of(
        data, [&](const Datum& datum) { return datum.name == name && datum_reads(datum, value); });
  }
  if (const std::optional<std::int64_t> number = Json{word}.integer()) {
    return first_whole_argument(tree, index) == number;
  }
  return is_called(node.subject, word) || node.move == word ||
         std::ranges::any_of(data, [&](const Datum& datum) { return datum_reads(datum, word); });
}

/// Whether the word is a key or a string anywhere in the document.
bool json_mentions(const Json& json, std::string_view word) {
  return json.text() == word ||
         std::ranges::any_of(json.items(),
                             [&](const Json& item) { return json_mentions(item, word); }) ||
         std::ranges::any_of(json.members(), [&](const Json::Member& member) {
           return member.key == word || json_mentions(member.value, word);
         });
}

/// Whether a node of the action can have a value of this name.
bool has_datum(const Definition& action, std::string_view name) {
  return name == "source" || name == "target" || json_mentions(action.body["params"], name) ||
         json_mentions(action.body["results"], name);
}

std::string pattern_line(const ActionTree& tree, NodeIndex node) {
  std::string line = short_label(tree.nodes[node]);
  const std::optional<int> number = first_whole_argument(tree, node);
  if (number && (*number != 0 || tree.nodes[node].subject == nullptr)) {
    line += fmt::format(" {}", *number);
  }
  if (const std::vector<UnitId> targets = tree.targets(node); targets.size() == 1) {
    line += ' ' + to_string(targets.front());
  }
  return line;
}

}  // namespace

Result<NodePattern> NodePattern::parse(std::string_view line, const Location& where,
                                       const Encounter& encounter) {
  NodePattern pattern;
  pattern.words_ = pattern_words(line);
  if (pattern.words_.empty()) {
    return Diagnostic{"this line names no action", where};
  }
  pattern.action_ = pattern.words_.front();
  pattern.words_.erase(pattern.words_.begin());

  Json action{pattern.action_};
  action.locate(where);
  const Result<const Definition*> known = encounter.content().require(Section::actions, action);
  if (!known) {
    return known.errors();
  }
  const std::vector<const Definition*> all = rules_definitions(encounter.content());
  for (const std::string& word : pattern.words_) {
    if (const std::size_t equals = word.find('='); equals != std::string::npos) {
      if (const std::string name = word.substr(0, equals); !has_datum(**known, name)) {
        return Diagnostic{
            fmt::format("'{}' has no parameter or result '{}'", pattern.action_, name), where};
      }
      continue;
    }
    const auto defines = [&](const Definition* definition) {
      return is_called(definition, word) || json_mentions(definition->body, word);
    };
    if (!Json{word}.integer() && !parse_unit(word) && !json_mentions(encounter.setup(), word) &&
        std::ranges::none_of(all, defines)) {
      return Diagnostic{fmt::format("nothing is called '{}'", word), where};
    }
  }
  return pattern;
}

bool NodePattern::matches(const ActionTree& tree, NodeIndex node) const {
  return is_called(tree.nodes[node].action, action_) &&
         std::ranges::all_of(words_,
                             [&](const std::string& word) { return word_fits(word, tree, node); });
}

std::vector<std::string> pattern_lines(const ActionTree& tree, std::size_t limit) {
  std::vector<std::string> lines;
  std::vector<std::size_t> depths{0};
  for (NodeIndex node = 1; node < tree.nodes.size() && lines.size() < limit; ++node) {
    depths.push_back(depths[tree.nodes[node].parent] + 1);
    lines.push_back(std::string(2 * (depths.back() - 1), ' ') + pattern_line(tree, node));
  }
  return lines;
}

}  // namespace cardtree
