#include "view/effects/effect_table.hpp"

#include <algorithm>
#include <cassert>
#include <string>
#include <utility>

namespace cardtree::view {
namespace {

/// Turns a shorthand such as `"flash": "#f00"` into `{"color": "#f00"}`, and checks that.
Json expand_shorthand(const Json& shorthand, const EffectType& type, ValueReader& values) {
  const std::string_view pair_key = type.options().pair_key;
  const std::string_view key =
      shorthand.is_array() && !pair_key.empty() ? pair_key : type.schema().keys.front().name;
  Json object = Json::object({{std::string(key), shorthand, shorthand.where()}});
  object.locate(shorthand.where());
  check_schema(object, type.schema(), values.faults());
  return object;
}

void find_in_key(const Json& value, const Key& key, std::vector<const Json*>& found) {
  for (const Json::Member& member : value.members()) {
    find_in_key(member.value, key, found);
  }
  for (const Json& item : one_or_many(value)) {
    if (key.computed &&
        (key.form == Form::any ? is_expression_among_words(item) : is_expression(item))) {
      found.push_back(&item);
    }
  }
}

}  // namespace

std::span<const EffectType> effect_types() {
  static const std::vector<EffectType> table = [] {
    std::vector<EffectType> rows;
    for (const auto group : {unit_effects, picture_effects, beam_effects, label_effects,
                             camera_effects, time_effects, native_effects, sound_effects}) {
      for (EffectType& row : group()) {
        assert(std::ranges::count(rows, row.name(), &EffectType::name) == 0);
        rows.push_back(std::move(row));
      }
    }
    return rows;
  }();
  return table;
}

void find_effect_expressions(const Json& holder, std::vector<const Json*>& found) {
  for (const EffectType& type : effect_types()) {
    for (const Json& item : one_or_many(holder[type.name()])) {
      if (item.is_object()) {
        for (const Key& key : type.schema().keys) {
          find_in_key(item[key.name], key, found);
        }
      } else {
        find_in_key(item, type.schema().keys.front(), found);
      }
    }
  }
}

std::vector<PartEffect> read_effects(const Json& holder, const Assets& assets,
                                     ValueReader& values) {
  std::vector<PartEffect> effects;
  for (const EffectType& type : effect_types()) {
    const Json& value = holder[type.name()];
    // A list of numbers is one shorthand. Any other list holds several effects.
    const bool is_pair =
        !value.items().empty() && std::ranges::all_of(value.items(), &Json::is_number);
    for (const Json& item : is_pair ? std::span(&value, 1) : one_or_many(value)) {
      if (item.is_object()) {
        effects.push_back(type.read(item, assets, values));
      } else if (is_pair || item.is_string() || item.is_number()) {
        effects.push_back(type.read(expand_shorthand(item, type, values), assets, values));
      }
    }
  }
  return effects;
}

}  // namespace cardtree::view
