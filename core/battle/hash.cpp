#include "core/battle/hash.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include "core/base/members.hpp"

namespace cardtree::rules {
namespace {

void append_word(std::string& bytes, std::uint64_t word) {
  for (unsigned shift = 0; shift < 64; shift += 8) {
    bytes += static_cast<char>((word >> shift) & 0xFFU);
  }
}

void append_text(std::string& bytes, const std::string& text) {
  append_word(bytes, text.size());
  bytes += text;
}

void append_meaning(std::string& bytes, const Json& json) {
  bytes += "0bnsao"[static_cast<std::size_t>(json.kind())];
  if (json.is_number()) {
    append_word(bytes, static_cast<std::uint64_t>(json.integer().value_or(0)));
  } else if (json.is_array() || json.is_object()) {
    append_word(bytes, json.items().size() + json.members().size());
  } else {
    append_text(bytes, json.text());
  }
  for (const Json& item : json.items()) {
    append_meaning(bytes, item);
  }
  for (const Json::Member* member : members_by_key(json)) {
    append_text(bytes, member->key);
    append_meaning(bytes, member->value);
  }
}

}  // namespace

std::string hash_of(const Json& json) {
  std::string bytes;
  append_meaning(bytes, json);
  return fmt::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
}

}  // namespace cardtree::rules
