#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "core/table/table.hpp"

namespace cardtree::table {

/// What a row held when it was exported: a short hash of each field. It tells a cell that was
/// edited from one whose JSON has changed since. It is all letters, so no spreadsheet converts it.
class Fingerprint {
 public:
  static std::string write(const Row& row);
  /// None if the cell does not hold one.
  static std::optional<Fingerprint> read(std::string_view cell);

  [[nodiscard]] Section section() const { return section_; }
  [[nodiscard]] bool held(std::string_view column, std::string_view value) const;

 private:
  Section section_ = Section::cards;
  std::map<std::string, std::string, std::less<>> values_;
};

}  // namespace cardtree::table
