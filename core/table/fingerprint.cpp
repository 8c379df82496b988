#include "core/table/fingerprint.hpp"

#include <xxhash.h>

#include <algorithm>
#include <cstdint>

#include "core/base/utf8.hpp"
#include "core/table/cells.hpp"

namespace cardtree::table {
namespace {

/// A field is the hash of its column and then that of its value, each of this many letters.
constexpr std::size_t kHashLetters = 5;
constexpr std::string_view kAlphabet = "abcdefghijklmnopqrstuvwxyz";

std::string hash_letters(std::string_view text) {
  const std::string plain = as_seen(text);
  std::uint64_t hash = XXH64(plain.c_str(), plain.size(), 0);
  std::string letters;
  for (; letters.size() < kHashLetters; hash /= kAlphabet.size()) {
    letters += kAlphabet[static_cast<std::size_t>(hash % kAlphabet.size())];
  }
  return letters;
}

}  // namespace

std::string Fingerprint::write(const Row& row) {
  std::string text = std::string{to_string(row.definition->section)} + ':' +
                     hash_letters(kIdColumn) + hash_letters(row.id);
  for (const Field& field : row.fields) {
    if (!trimmed(field.value).empty()) {
      text += hash_letters(field.key) + hash_letters(field.value);
    }
  }
  return text;
}

std::optional<Fingerprint> Fingerprint::read(std::string_view cell) {
  const std::string text = lower_case(trimmed(cell));
  const std::size_t colon = text.find(':');
  const std::optional<Section> section = parse_section(text.substr(0, colon));
  const std::string letters = text.substr(colon + 1);
  if (colon == std::string::npos || !section || std::ranges::count(kTableSections, *section) == 0 ||
      letters.size() % (2 * kHashLetters) != 0 ||
      letters.find_first_not_of(kAlphabet) != std::string::npos) {
    return std::nullopt;
  }
  Fingerprint read;
  read.section_ = *section;
  for (std::size_t at = 0; at < letters.size(); at += 2 * kHashLetters) {
    read.values_[letters.substr(at, kHashLetters)] =
        letters.substr(at + kHashLetters, kHashLetters);
  }
  return read;
}

bool Fingerprint::held(std::string_view column, std::string_view value) const {
  const auto found = values_.find(hash_letters(header_key(column)));
  return found == values_.end() ? trimmed(value).empty() : found->second == hash_letters(value);
}

}  // namespace cardtree::table
