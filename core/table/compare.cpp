#include "core/table/compare.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "core/base/utf8.hpp"
#include "core/content/data.hpp"
#include "core/content/schema.hpp"
#include "core/content/suggestions.hpp"
#include "core/table/cells.hpp"
#include "core/table/fingerprint.hpp"
#include "core/table/values.hpp"

namespace cardtree::table {
namespace {

std::string id_in(const Spreadsheet& sheet, std::size_t line) {
  const std::string_view cell = trimmed(sheet.at({line, sheet.id_column}));
  return std::string{trimmed(behind_apostrophe(cell).value_or(cell))};
}

class Comparer {
 public:
  Comparer(const Spreadsheet& sheet, const std::vector<Row>& rows, Section section, bool force)
      : sheet_(sheet), rows_(rows), section_(section), force_(force) {
    for (const Row& row : rows) {
      by_id_.emplace(lower_case(narrowed(row.id)), &row);
    }
  }

  Comparison run() && {
    read_header();
    std::vector<std::pair<std::size_t, const Row*>> lines;
    DecimalMark decimals{sheet_.separator};
    for (std::size_t line = sheet_.header + 1; line < sheet_.rows.size(); ++line) {
      if (const Row* row = row_on(line)) {
        lines.emplace_back(line, row);
        for (const std::size_t column : columns_) {
          if (const Field* field = row->find(sheet_.keys[column])) {
            decimals.observe(sheet_.at({line, column}), *field);
          }
        }
      }
    }
    mark_ = decimals.mark();
    for (const auto& [line, row] : lines) {
      compare_row(line, *row);
    }
    std::ranges::sort(result_.changes, {},
                      [](const CellChange& change) { return std::pair{change.row, change.field}; });
    return std::move(result_);
  }

 private:
  void fail(Cell cell, std::string_view message, std::string hint = {}) {
    result_.faults.push_back(sheet_.fault(cell, message, std::move(hint)));
  }
  void warn(Cell cell, std::string_view message, std::string hint = {}) {
    result_.faults.push_back(sheet_.fault(cell, message, std::move(hint), Severity::warning));
  }
  [[nodiscard]] bool is_filled(Cell cell) const { return !trimmed(sheet_.at(cell)).empty(); }

  void read_header() {
    std::set<std::string> known;
    std::set<std::string_view> names;
    for (const Row& row : rows_) {
      for (const Field& field : row.fields) {
        known.insert(field.key);
        if (field.asks_for_column) {
          names.insert(field.column);
        }
      }
    }
    for (std::size_t column = 0; column < sheet_.keys.size(); ++column) {
      const std::string& key = sheet_.keys[column];
      const Cell cell{sheet_.header, column};
      const std::size_t first = sheet_.column_of(key).value_or(column);
      const bool is_fixed = key == kIdColumn || key == kFingerprintColumn;
      if ((is_fixed || known.contains(key)) && first != column) {
        fail(cell,
             fmt::format("the column '{}' is also at {}", trimmed(sheet_.at(cell)),
                         to_string(Cell{sheet_.header, first})),
             "rename or delete one of them");
      } else if (known.contains(key)) {
        columns_.push_back(column);
      } else if (!is_fixed && !key.empty() && !rows_.empty()) {
        const std::string close = suggest(key, std::vector(names.begin(), names.end()));
        warn(cell,
             fmt::format("no {} has '{}', so the column is passed over", singular(section_),
                         trimmed(sheet_.at(cell))),
             close.starts_with("did you mean") ? close : "");
      }
    }
    if (columns_.empty() && !rows_.empty()) {
      fail({sheet_.header, sheet_.id_column}, "no column beside this one can be imported");
    }
  }

  /// By its exact id, or else by the only one that differs in case alone.
  [[nodiscard]] const Row* find_row(const std::string& id) const {
    const auto [first, last] = by_id_.equal_range(lower_case(narrowed(id)));
    for (auto each = first; each != last; ++each) {
      if (each->second->id == id || std::next(first) == last) {
        return each->second;
      }
    }
    return nullptr;
  }

  [[nodiscard]] std::string hint_for(const std::string& id) const {
    std::vector<std::string_view> ids;
    for (const Row& row : rows_) {
      if (row.definition->id == id) {
        return fmt::format("another pack has it: write '{}'", row.definition->full_id);
      }
      ids.emplace_back(row.id);
    }
    const std::string close = can_suggest() ? suggest(id, ids) : "";
    return close.starts_with("did you mean") ? close
                                             : "add it or rename it in the JSON, and export again";
  }

  /// Null for a line that is wrong, and for one that is no row: empty, a heading or a note.
  const Row* row_on(std::size_t line) {
    const Cell cell{line, sheet_.id_column};
    const std::string id = id_in(sheet_, line);
    const bool repeats_header =
        header_key(id) == kIdColumn && std::ranges::all_of(columns_, [&](std::size_t column) {
          return header_key(sheet_.at({line, column})) == sheet_.keys[column];
        });
    const bool has_values = std::ranges::any_of(
        columns_, [&](std::size_t column) { return is_filled({line, column}); });
    const Row* row = find_row(id);
    if (repeats_header || (id.empty() && !has_values)) {
      return nullptr;
    }
    if (id.empty()) {
      fail(cell, "the row has values but no id", "give it its id, or delete the row");
    } else if (row == nullptr && !has_values) {
      warn(cell, fmt::format("'{}' is no id and has no values, so the row is passed over", id));
    } else if (row == nullptr) {
      fail(cell, fmt::format("unknown {} '{}'", singular(section_), id), hint_for(id));
    } else if (const auto [other, is_new] = seen_.emplace(row, cell); !is_new) {
      fail(cell, fmt::format("'{}' is also at {}", id, to_string(other->second)),
           "delete one of the rows");
      return nullptr;
    }
    return row;
  }

  void compare_row(std::size_t line, const Row& row) {
    std::optional<Fingerprint> exported;
    const std::optional<std::size_t> prints = sheet_.column_of(kFingerprintColumn);
    if (prints && is_filled({line, *prints})) {
      exported = Fingerprint::read(sheet_.at({line, *prints}));
      if (!exported || exported->section() != section_ || !exported->held(kIdColumn, row.id)) {
        fail({line, *prints}, "this is not the row's own fingerprint",
             "were cells shifted, or sorted without this column? If the row is right, empty the "
             "cell");
        return;
      }
    }
    for (std::size_t column = sheet_.keys.size(); !exported && column < sheet_.rows[line].size();
         ++column) {
      if (is_filled({line, column})) {
        fail({line, column}, "the row is longer than the header",
             fmt::format("put quotes around a cell that holds '{}'", sheet_.separator));
        return;
      }
    }
    for (const std::size_t column : columns_) {
      compare_cell({line, column}, row, exported);
    }
  }

  void compare_cell(Cell cell, const Row& row, const std::optional<Fingerprint>& exported) {
    const std::string& key = sheet_.keys[cell.column];
    const Field* field = row.find(key);
    const Field absent{.kind = Field::Kind::base};
    const Result<std::string> value =
        read_value(sheet_.at(cell), field != nullptr ? *field : absent, mark_);
    const std::string& now = (field != nullptr ? *field : absent).value;
    if (value && *value == now) {
      return;
    }
    const bool is_unedited = exported && exported->held(key, value ? *value : sheet_.at(cell));
    const bool is_outdated = exported && !force_ && !exported->held(key, now);
    if (field != nullptr && field->kind == Field::Kind::text) {
      if (!is_unedited && !value->empty()) {
        warn(cell, "this text is generated, so a change to it is passed over",
             "change the numbers, or give it a \"text\" in the JSON");
      }
    } else if (is_unedited && is_outdated) {
      warn(cell, fmt::format("the pack has changed since the export, and keeps its '{}'", now),
           "--force takes the file's value");
    } else if (field == nullptr) {
      fail(cell, fmt::format("'{}' has no such value to change", row.id),
           "empty the cell, or add the effect in the JSON and export again");
    } else if (!value) {
      fail(cell, value.errors().front().message, value.errors().front().hint);
    } else if (is_outdated) {
      fail(cell,
           fmt::format("since the export, the cell has become '{}' and the pack's value '{}'",
                       *value, now),
           "export again, or let the file win with --force");
    } else {
      result_.changes.push_back({cell, &row, field, *value});
    }
  }

  const Spreadsheet& sheet_;
  const std::vector<Row>& rows_;
  std::multimap<std::string, const Row*> by_id_;
  /// The columns that some row has a field for.
  std::vector<std::size_t> columns_;
  std::map<const Row*, Cell> seen_;
  Comparison result_;
  Section section_;
  bool force_;
  char mark_ = 0;
};

}  // namespace

Section section_of(const Spreadsheet& sheet, const Content& content) {
  const std::optional<std::size_t> prints = sheet.column_of(kFingerprintColumn);
  std::map<Section, int> found;
  for (std::size_t line = sheet.header + 1; line < sheet.rows.size(); ++line) {
    if (const auto exported = Fingerprint::read(prints ? sheet.at({line, *prints}) : "")) {
      return exported->section();
    }
    const std::string id = id_in(sheet, line);
    for (const Section section : kTableSections) {
      found[section] += content.find(section, id.substr(0, id.find('/'))) != nullptr ? 1 : 0;
    }
  }
  return std::ranges::max(kTableSections, {}, [&](Section section) { return found[section]; });
}

Comparison compare(const Spreadsheet& sheet, const std::vector<Row>& rows, Section section,
                   bool force) {
  const SuggestionLimit limit;
  return Comparer{sheet, rows, section, force}.run();
}

}  // namespace cardtree::table
