#pragma once

#include <span>
#include <vector>

#include "core/table/compare.hpp"

namespace cardtree::table {

/// A new value for one place in a definition. Several cells may share it.
struct ValueEdit {
  const Definition* definition = nullptr;
  JsonPath path{};
  Json value{};
  /// The first cell that asked for it.
  Cell cell{};
};

Result<std::vector<ValueEdit>> edits_for(std::span<const CellChange> changes,
                                         const Spreadsheet& sheet, const Content& content);

}  // namespace cardtree::table
