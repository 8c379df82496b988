#include "view/workbench/editing/items.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "view/effects/effect_table.hpp"
#include "view/looks/schemas.hpp"
#include "view/workbench/editing/fields.hpp"

namespace cardtree::view {
namespace {

void add_with_descendants(const Item& item, std::vector<Item>& items) {
  items.push_back(item);
  for (const Json::Member& member : item.written->members()) {
    const Key* key = item.schema->find(member.key);
    if (key == nullptr || !holds_items(*key)) {
      continue;
    }
    const bool is_list = is_item_list(member.value, *key);
    const auto values = is_list ? std::span{member.value.items()} : std::span{&member.value, 1};
    for (std::size_t place = 0; place < values.size(); ++place) {
      Item below{item.ref, key->schema, key, &values[place], item.depth + 1, place, values.size()};
      below.ref.path.push_back(member.key);
      if (is_list) {
        below.ref.path.push_back(std::to_string(place));
      }
      add_with_descendants(below, items);
    }
  }
}

}  // namespace

bool holds_items(const Key& key) {
  return key.form == Form::object && key.schema != nullptr && key.count != Count::by_name;
}

bool is_item_list(const Json& value, const Key& key) {
  const bool is_pair = key.shorthand && !value.items().empty() &&
                       std::ranges::all_of(value.items(), &Json::is_number);
  return value.is_array() && !is_pair;
}

Json Item::object() const {
  if (written->is_object()) {
    return *written;
  }
  std::string_view stands_for = schema->keys.front().name;
  for (const EffectType& type : effect_types()) {
    if (&type.schema() == schema && written->is_array() && !type.options().pair_key.empty()) {
      stands_for = type.options().pair_key;
    }
  }
  return Json::object({{std::string{stands_for}, *written}});
}

std::string Item::title() const {
  if (key == nullptr) {
    return ref.animation;
  }
  if (is_part()) {
    return (*written)["name"].is_string() ? (*written)["name"].text() : "part";
  }
  return key->name == "variants" ? fmt::format("variant {}", place + 1) : std::string{key->name};
}

std::string Item::detail() const {
  const Json values = object();
  if (is_part()) {
    return values["ms"].is_number() ? values["ms"].text() + " ms" : field_text(values["ms"]);
  }
  if (key != nullptr && key->shorthand) {
    const Json& first = values[schema->keys.front().name];
    return first.is_null() && !values.members().empty() ? field_text(values.members()[0].value)
                                                        : field_text(first);
  }
  std::string words;
  for (const Json::Member& member : values.members()) {
    if (const Key* field = schema->find(member.key); field != nullptr && !holds_items(*field)) {
      words +=
          fmt::format("{}{} {}", words.empty() ? "" : ", ", member.key, field_text(member.value));
    }
  }
  return words;
}

JsonPath Item::holder() const {
  const std::ptrdiff_t steps = ref.path.back() == key->name ? 1 : 2;
  return {ref.path.begin(), ref.path.end() - steps};
}

std::vector<Item> items_of(const Definition& animation) {
  std::vector<Item> items;
  add_with_descendants({.ref = {animation.full_id},
                        .schema = view_schema_of(Section::animations),
                        .written = &animation.body},
                       items);
  return items;
}

std::optional<Item> nearest_item(const Content& content, const ItemRef& ref) {
  const Definition* animation = content.find(Section::animations, ref.animation);
  if (animation == nullptr) {
    return std::nullopt;
  }
  std::optional<Item> nearest;
  for (const Item& item : items_of(*animation)) {
    if (std::ranges::mismatch(item.ref.path, ref.path).in1 == item.ref.path.end()) {
      nearest = item;
    }
  }
  return nearest;
}

}  // namespace cardtree::view
