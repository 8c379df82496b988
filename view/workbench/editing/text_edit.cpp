#include "view/workbench/editing/text_edit.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cardtree::view {
namespace {

std::string spaced_json(const Json& value) {
  if (!value.is_array()) {
    return to_string(value);
  }
  std::string items;
  for (const Json& item : value.items()) {
    items += (items.empty() ? "" : ", ") + to_string(item);
  }
  return '[' + items + ']';
}

/// `"a": { "b": 1 }`
std::string member_text(std::span<const std::string> path, const Json& value) {
  return fmt::format(
      "{}: {}", to_string(Json{path.front()}),
      path.size() == 1 ? spaced_json(value) : "{ " + member_text(path.subspan(1), value) + " }");
}

std::string text_adding(const Json& object, const std::string& member) {
  const Location& braces = object.where();
  std::string text = braces.file->text();
  // A patch may have added members that were written elsewhere.
  const auto last = std::find_if(
      object.members().rbegin(), object.members().rend(), [&](const Json::Member& each) {
        return each.where.file == braces.file && each.where.offset - braces.offset < braces.length;
      });
  if (last == object.members().rend()) {
    return text.insert(braces.offset + 1, ' ' + member + ' ');
  }
  const std::size_t end = last->value.where().offset + last->value.where().length;
  const std::size_t line = braces.file->line_start(last->where.line());
  const std::string indent = text.substr(line, last->where.offset - line);
  if (indent.find_first_not_of(" \t") != std::string::npos) {
    return text.insert(end, ", " + member);
  }
  // One member a line: the new one follows the last one's line, and so any comment on it.
  const std::size_t after = text.find_first_not_of(" \t", end);
  const bool has_comma = text[after] == ',';
  const std::size_t rest = has_comma ? text.find_first_not_of(" \t", after + 1) : after;
  const std::size_t line_end = text.find_first_of("\r\n", rest);
  const std::string newline = text.find("\r\n") != std::string::npos ? "\r\n" : "\n";
  if (rest != line_end && text.compare(rest, 2, "//") != 0) {
    return text.insert(end, ',' + newline + indent + member);
  }
  text.insert(line_end, newline + indent + member + (has_comma ? "," : ""));
  return has_comma ? text : text.insert(end, ",");
}

}  // namespace

std::string text_replacing(const Json& old, const Json& value) {
  std::string text = old.where().file->text();
  return text.replace(old.where().offset, old.where().length, spaced_json(value));
}

std::string text_setting(const Json& object, std::span<const std::string> path, const Json& value) {
  const Json* below = object.find(path.front());
  if (below == nullptr) {
    return text_adding(object, member_text(path, value));
  }
  return path.size() == 1 ? text_replacing(*below, value)
                          : text_setting(*below, path.subspan(1), value);
}

}  // namespace cardtree::view
