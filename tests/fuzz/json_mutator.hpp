#pragma once

#include <algorithm>
#include <vector>

#include "core/base/generator.hpp"
#include "tests/fuzz/exercise.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

/// Most changes to bytes only break the JSON. These change values, and so reach the rules.
namespace cardtree::fuzz {

inline void list_values(Json& json, std::vector<Json*>& values) {
  values.push_back(&json);
  for (Json& item : json.items()) {
    list_values(item, values);
  }
  for (Json::Member& member : json.members()) {
    list_values(member.value, values);
  }
}

inline std::string mutated_text(std::string text) {
  const std::size_t size = text.size();
  text.resize(size + 24);
  text.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(text.data()), size, text.size()));
  return text;
}

inline void mutate_value(Json& root, Generator& dice) {
  const auto pick = [&](auto& list) -> auto& {
    return list[dice.below(static_cast<std::uint32_t>(list.size()))];
  };
  std::vector<Json*> values;
  list_values(root, values);
  Json& value = *pick(values);
  Json donor = *pick(values);
  const bool any_kind = dice.below(8) == 0;
  for (int tries = 0; !any_kind && tries < 20 && donor.kind() != value.kind(); ++tries) {
    donor = *pick(values);
  }

  const std::uint32_t way = dice.below(4);
  if (value.is_number() && way > 0) {
    static const std::vector<std::string> kEdges{"0",     "1",          "-1",          "2",
                                                 "33",    "0.5",        "256",         "1001",
                                                 "65536", "2147483647", "-2147483648", "1e18"};
    value = Json::number(pick(kEdges));
  } else if (value.is_string() && way == 0) {
    value = mutated_text(value.text());
  } else if (value.is_array() && way > 1 && !donor.items().empty()) {
    value.push(pick(donor.items()));
  } else if (value.is_object() && way > 1 && !donor.members().empty()) {
    const Json::Member& member = pick(donor.members());
    value.set(member.key, member.value);
  } else if (way == 1 && !value.members().empty()) {
    value.erase(std::string{pick(value.members()).key});
  } else {
    value = donor;
  }
}

inline std::size_t mutate_json(std::uint8_t* data, std::size_t size, std::size_t most,
                               unsigned seed) {
  Generator dice{seed};
  Result<Json> json = parse_json(as_text(data, size), "input");
  if (json && dice.below(8) != 0) {
    mutate_value(*json, dice);
    if (const std::string text = to_string(*json); text.size() <= most) {
      std::ranges::copy(text, data);
      return text.size();
    }
  }
  return LLVMFuzzerMutate(data, size, most);
}

}  // namespace cardtree::fuzz

// NOLINTNEXTLINE(misc-definitions-in-headers): each target is one file
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  return cardtree::fuzz::mutate_json(data, size, most, seed);
}
