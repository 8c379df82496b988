#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "cardtree/json.hpp"

// A checksum is FNV-1a over a canonical spelling of a document, with its keys sorted.
namespace cardtree {

/// Each appends to a spelling.
void spell_word(std::string& spelling, std::string_view word);
void spell_value(std::string& spelling, const Json& json);

class Checksum {
 public:
  void add(std::string_view spelling);
  [[nodiscard]] std::string digits() const;

 private:
  std::uint64_t state_ = 0xCBF29CE484222325;
};

}  // namespace cardtree
