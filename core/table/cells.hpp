#pragma once

#include <optional>
#include <string>
#include <string_view>

// What spreadsheets do to the text of one cell, and how to undo it.
namespace cardtree::table {

/// Without the spaces around it, non-breaking and wide ones included.
std::string_view trimmed(std::string_view text);
/// Text without the differences that nobody sees: the spaces around it, the kind of a space or a
/// line end, and whether an accent is a character of its own.
std::string as_seen(std::string_view text);
/// Also with plain letters and digits for wide ones, as ids and numbers need.
std::string narrowed(std::string_view text);
/// What two spellings of one header share: "Attack per level" and "attack.per_level".
std::string header_key(std::string_view header);

/// Such as "2024-01-02", "1-Mar" and "01. Mai".
bool looks_like_date(std::string_view text);
/// TRUE or FALSE in one of the common languages, or an error such as `#NAME?`.
bool looks_like_result(std::string_view text);

/// A cell of a CSV file that a spreadsheet keeps as text, even if it looks like a number or a date.
std::string text_cell(std::string_view text);
/// The text that was behind an apostrophe of `text_cell`; none if the cell has no such apostrophe.
std::optional<std::string_view> behind_apostrophe(std::string_view cell);

/// The number, with a point and no needless zeros, if `mark` is the decimal mark. The other of
/// point and comma, a space or an apostrophe may stand between thousands.
std::optional<std::string> read_number(std::string_view cell, char mark);

}  // namespace cardtree::table
