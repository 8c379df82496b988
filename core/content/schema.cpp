#include "core/content/schema.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/content/data.hpp"

namespace cardtree {
namespace {

/// A schema at or below this one that has the key.
const Schema* nested_home(const Schema& schema, std::string_view key, int levels) {
  if (schema.find(key) != nullptr) {
    return &schema;
  }
  for (const Key& each : schema.keys) {
    if (each.schema != nullptr && levels > 0) {
      if (const Schema* home = nested_home(*each.schema, key, levels - 1)) {
        return home;
      }
    }
  }
  return nullptr;
}

std::string hint_for_key(std::string_view key, const Schema& schema) {
  std::vector<std::string_view> names;
  names.reserve(schema.keys.size());
  for (const Key& each : schema.keys) {
    names.push_back(each.name);
  }
  std::string hint = suggest(key, names);
  if (schema.find("keywords") != nullptr &&
      (key == "exhaust" || key == "retain" || key == "innate" || key == "ethereal" ||
       key == "minion")) {
    return fmt::format(R"(write "keywords": ["{}"])", key);
  }
  if (key == "effects" && schema.find("then") != nullptr) {
    return "did you mean 'then'?";
  }
  if (key == "patch" || key == "replace") {
    return "to change another pack's definition, use its full id, as in \"std:weak\"";
  }
  const Schema* home = nested_home(schema, key, 1);
  for (std::size_t section = 0; home == nullptr && section < kSectionCount; ++section) {
    const Schema* other = schema_of(static_cast<Section>(section));
    home = other != nullptr ? nested_home(*other, key, 1) : nullptr;
  }
  if (home == nullptr) {
    return hint;
  }
  const std::string elsewhere = fmt::format("'{}' belongs in {}", key, home->name);
  return hint.starts_with("did you mean") ? fmt::format("{} {}", hint, elsewhere) : elsewhere;
}

bool is_phrase(const Json& value) {
  return value.is_string() ||
         (value.is_object() && std::ranges::all_of(value.members(), [](const Json::Member& each) {
            return each.value.is_string();
          }));
}

/// Describes the form that was expected, or returns "" if the value has it.
std::string_view mismatch(const Json& value, const Key& key) {
  const bool is_scalar = !value.text().empty() || value.is_string();
  if (key.computed && value.is_string() && !value.real()) {
    return "";
  }
  switch (key.form) {
    case Form::any:
      return "";
    case Form::boolean:
      return value.boolean() ? "" : "true or false";
    case Form::integer: {
      const auto number = value.integer();
      return number && *number >= -INT32_MAX && *number <= INT32_MAX
                 ? ""
                 : "a whole number within ±2,147,483,647";
    }
    case Form::real:
      return value.real() ? "" : "a number";
    case Form::string:
    case Form::word:
      return value.is_string() ? "" : "a string";
    case Form::id:
      return value.is_string() ? "" : "an id in quotes";
    case Form::phrase:
      return is_phrase(value) ? "" : R"(a string, or strings by language such as {"en": "..."})";
    case Form::expression:
      return is_scalar ? "" : "a number or an expression in quotes";
    case Form::effects:
      return value.is_array() ? "" : R"(a list of effects, such as [{"attack": 6}])";
    case Form::object:
      return value.is_object() || (key.shorthand && is_scalar) ? "" : "an object";
  }
  return "";
}

void check_one_value(const Json& value, const Key& key, Diagnostics& faults) {
  if (const std::string_view wanted = mismatch(value, key); !wanted.empty()) {
    faults.push_back(
        {fmt::format("'{}' takes {}", key.name, wanted), value.where(), std::string{key.doc}});
  } else if (key.form == Form::word && std::ranges::count(key.words, value.text()) == 0) {
    const bool means_several =
        key.name == "target" &&
        (value.text() == "all" || value.text() == "enemies" || value.text() == "all_enemies");
    faults.push_back({fmt::format("'{}' cannot be '{}'", key.name, value.text()), value.where(),
                      means_several ? R"(leave it out, and give the effects "to": "enemies")"
                                    : suggest(value.text(), key.words)});
  } else if (key.form == Form::object && key.schema != nullptr && value.is_object()) {
    check_schema(value, *key.schema, faults);
  }
}

void check_key_value(const Json& value, const Key& key, Diagnostics& faults) {
  const bool is_list =
      key.count == Count::list || (key.count == Count::one_or_list && value.is_array());
  if (!is_list && key.count != Count::by_name) {
    check_one_value(value, key, faults);
  } else if (is_list ? !value.is_array() : !value.is_object()) {
    faults.push_back({fmt::format("'{}' takes {}", key.name,
                                  is_list ? "a list: [ ... ]" : "an object with a key for each"),
                      value.where(), std::string{key.doc}});
  } else {
    for (const Json& item : value.items()) {
      check_one_value(item, key, faults);
    }
    for (const Json::Member& member : value.members()) {
      check_one_value(member.value, key, faults);
    }
  }
}

}  // namespace

const Key* Schema::find(std::string_view key) const {
  const auto found = std::ranges::find(keys, key, &Key::name);
  return found == keys.end() ? nullptr : &*found;
}

void check_schema(const Json& value, const Schema& schema, Diagnostics& faults) {
  if (!value.is_object()) {
    faults.push_back({fmt::format("{} must be an object: {{ ... }}", schema.name), value.where()});
    return;
  }
  std::string hints;
  for (const Json::Member& member : value.members()) {
    if (const Key* key = schema.find(member.key)) {
      check_key_value(member.value, *key, faults);
    } else {
      faults.push_back({fmt::format("unknown key '{}' in {}", member.key, schema.name),
                        member.where, hint_for_key(member.key, schema)});
      hints += faults.back().hint.starts_with("did you mean") ? faults.back().hint : "";
    }
  }
  for (const Key& key : schema.keys) {
    const bool was_misspelt = key.required && !hints.empty() &&
                              hints.find(fmt::format("'{}'", key.name)) != std::string::npos;
    if (key.required && value.find(key.name) == nullptr && !was_misspelt) {
      faults.push_back({fmt::format("{} needs '{}'", schema.name, key.name), value.where(),
                        std::string{key.doc}});
    }
  }
}

}  // namespace cardtree
