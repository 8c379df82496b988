#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cardtree/text.hpp"

namespace cardtree::text {

/// Joins plain runs, so that equal words are equal spans.
void append(Text& text, Span span);
void append(Text& text, const Text& more);
Text plain(std::string words);

/// English words that stand in for a translation. They keep a mark however they are joined, so that
/// the writer can give the whole sentence in English. Signs such as "X" and "HP" get no mark.
Text untranslated(std::string words);
bool has_untranslated(const Text& text);

/// What may follow the colon in `{name:ending}`.
std::vector<std::string_view> endings();

/// "a" puts the English article in front, and "s" turns "gain Block" into "gains Block". "し" and
/// "なら" conjugate a Japanese clause. Any other ending is Korean: after a noun it takes the form
/// that suits the last sound, and on a verb in -ㅂ니다 it takes that ending's place.
Text inflect(Text text, std::string_view ending);

Text capitalised(Text text, const std::string& language);
/// A sentence as part of another: no capital and no full stop.
Text as_clause(Text text, const std::string& language);

/// Each run of digits.
std::vector<std::string> numbers_in(std::string_view words);

/// "double_cut" as "Double Cut".
std::string readable(std::string_view id);

}  // namespace cardtree::text
