#include "core/replay/checksum.hpp"

#include <fmt/core.h>

#include "core/base/members.hpp"

namespace cardtree {

void spell_word(std::string& spelling, std::string_view word) {
  spelling += word;
  spelling += '\xFF';  // No UTF-8 text holds this byte.
}

void spell_value(std::string& spelling, const Json& json) {
  if (json.is_object()) {
    spell_word(spelling, "{");
    for (const Json::Member* member : members_by_key(json)) {
      spell_word(spelling, member->key);
      spell_value(spelling, member->value);
    }
    spell_word(spelling, "}");
  } else if (json.is_array()) {
    spell_word(spelling, "[");
    for (const Json& item : json.items()) {
      spell_value(spelling, item);
    }
    spell_word(spelling, "]");
  } else if (json.is_number() && json.text().find_first_of(".eE") != std::string::npos) {
    spell_word(spelling, fmt::format("{}", json.real().value_or(0)));
  } else {
    spell_word(spelling, json.text());
  }
}

void Checksum::add(std::string_view spelling) {
  constexpr std::uint64_t kPrime = 0x100000001B3;
  std::uint64_t state = state_;
  for (const char byte : spelling) {
    state = (state ^ static_cast<unsigned char>(byte)) * kPrime;
  }
  state_ = state;
}

std::string Checksum::digits() const { return fmt::format("{:016x}", state_); }

}  // namespace cardtree
