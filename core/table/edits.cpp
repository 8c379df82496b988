#include "core/table/edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "core/base/utf8.hpp"
#include "core/table/amount.hpp"
#include "core/table/values.hpp"

namespace cardtree::table {
namespace {

/// The changed cells that share one path.
using SharedPath = std::vector<const CellChange*>;

/// What the field of this kind on their path is to hold, whether it has changed or not.
std::string wanted_of(const SharedPath& changes, Field::Kind kind) {
  for (const CellChange* change : changes) {
    if (change->field->kind == kind) {
      return change->value;
    }
  }
  for (const Field& field : changes.front()->row->fields) {
    if (field.kind == kind && field.path == changes.front()->field->path) {
      return field.value;
    }
  }
  return "";
}

Json renamed(Json name, const SharedPath& changes) {
  for (const CellChange* change : changes) {
    const std::string& language = change->field->language;
    if (!name.is_object() && language == "en") {
      name = change->value;
      continue;
    }
    if (!name.is_object()) {
      name =
          Json::object({{"en", name.is_null() ? change->row->find("name")->value : name.text()}});
    }
    Json* forms = name.find(language);
    if (change->value.empty()) {
      name.erase(language);
    } else if (forms != nullptr && forms->is_object()) {
      forms->set("text", change->value);
    } else {
      name.set(language, change->value);
    }
  }
  return name;
}

/// A spreadsheet puts a capital on what is typed.
std::string known_id(const Content& content, Section section, const std::string& id) {
  const std::string lower = lower_case(id);
  return content.find(section, id) == nullptr && content.find(section, lower) != nullptr ? lower
                                                                                         : id;
}

Result<Json> new_range(const SharedPath& changes) {
  const Json least = join_amount({.base = wanted_of(changes, Field::Kind::least)}, {});
  const Json most = join_amount({.base = wanted_of(changes, Field::Kind::most)}, {});
  if (least.is_number() && most.is_number() && least.real() > most.real()) {
    return Diagnostic{fmt::format("the range from {} to {} is empty", least.text(), most.text()),
                      {},
                      "change 'hp.up_to' too, or empty it for one value"};
  }
  return most.text().empty() ? least : Json::array({least, most});
}

Result<Json> new_value(const SharedPath& changes, const Json& old, const Content& content) {
  const CellChange& first = *changes.front();
  switch (first.field->kind) {
    case Field::Kind::name:
      return renamed(old, changes);
    case Field::Kind::word:
      return Json{first.field->column == "type"
                      ? known_id(content, Section::card_types, first.value)
                      : lower_case(first.value)};
    case Field::Kind::keywords: {
      Json list = Json::array();
      for (const std::string& keyword : split_list(first.value)) {
        list.push(known_id(content, Section::keywords, keyword));
      }
      return list;
    }
    case Field::Kind::least:
    case Field::Kind::most:
      return new_range(changes);
    default:
      break;
  }
  const Amount amount{wanted_of(changes, Field::Kind::base),
                      wanted_of(changes, Field::Kind::per_level)};
  if (!amount.per_level.empty() && !is_plain_number(amount.base)) {
    return Diagnostic{fmt::format("'{}' is not a number, so it cannot have {} more for each level",
                                  amount.base, amount.per_level),
                      {},
                      "write a number, or a whole expression with the 'per_level' cell empty"};
  }
  return join_amount(amount, old);
}

}  // namespace

Result<std::vector<ValueEdit>> edits_for(std::span<const CellChange> changes,
                                         const Spreadsheet& sheet, const Content& content) {
  std::map<std::pair<std::size_t, JsonPath>, SharedPath> by_path;
  for (const CellChange& change : changes) {
    by_path[{change.cell.row, change.field->path}].push_back(&change);
  }
  std::vector<ValueEdit> edits;
  Diagnostics faults;
  for (const auto& [place, shared] : by_path) {
    const CellChange& first = *shared.front();
    const Json* old = find_at(first.row->definition->body, place.second);
    if (Result<Json> value = new_value(shared, old != nullptr ? *old : Json{}, content)) {
      edits.push_back({first.row->definition, place.second, *std::move(value), first.cell});
    } else {
      faults.push_back(sheet.fault(first.cell, value.errors()[0].message, value.errors()[0].hint));
    }
  }
  if (!faults.empty()) {
    return faults;
  }
  return edits;
}

}  // namespace cardtree::table
