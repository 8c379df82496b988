#pragma once

#include <string>
#include <vector>

#include "core/table/spreadsheet.hpp"
#include "core/table/table.hpp"

namespace cardtree::table {

/// A cell that asks for another value than the pack has. It points into the rows.
struct CellChange {
  Cell cell{};
  const Row* row = nullptr;
  const Field* field = nullptr;
  std::string value{};
};

struct Comparison {
  /// In the order of the rows and their fields, however the file is sorted.
  std::vector<CellChange> changes{};
  /// Errors and warnings.
  Diagnostics faults{};
};

/// What the file is a table of: by its fingerprints, or else by the section with most of its ids.
Section section_of(const Spreadsheet& sheet, const Content& content);

/// With `force`, the file wins where the pack has changed since the export.
Comparison compare(const Spreadsheet& sheet, const std::vector<Row>& rows, Section section,
                   bool force);

}  // namespace cardtree::table
