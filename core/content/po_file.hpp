#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/result.hpp"

namespace cardtree {

/// One message of a gettext PO file.
struct PoMessage {
  /// `# `, by the translator.
  std::vector<std::string> comments{};
  /// `#.`, for the translator.
  std::vector<std::string> notes{};
  /// `#:`
  std::vector<std::string> references{};
  /// `#,`, other than "fuzzy".
  std::vector<std::string> flags{};
  /// `#| msgid`: the source that a fuzzy translation was made from.
  std::string previous{};
  std::string context{};
  std::string source{};
  std::string translation{};
  /// `msgid_plural`, and each `msgstr[n]` after the first. They are kept, but never shown.
  std::optional<std::string> plural_source{};
  std::vector<std::string> plural_translations{};
  bool is_fuzzy = false;
  bool is_obsolete = false;
  /// The translation's bytes.
  Location where{};

  [[nodiscard]] bool is_header() const { return source.empty() && context.empty() && !is_obsolete; }
  /// Whether the game may show it.
  [[nodiscard]] bool is_done() const {
    return !translation.empty() && !is_fuzzy && !is_obsolete && !plural_source && !is_header();
  }
};

struct PoFile {
  /// In the file's order, the header too. A message with a fault is left out.
  std::vector<PoMessage> messages{};
  Diagnostics faults{};

  /// Null if it has none.
  [[nodiscard]] const PoMessage* header() const;
  /// The value of a line of the header, such as "Language"; else "".
  [[nodiscard]] std::string field(std::string_view name) const;
};

/// Takes UTF-8 or UTF-16, with any line ends. `name` is for messages.
PoFile parse_po(std::string_view bytes, std::string name);
/// The same for the first message alone, which takes no time for a long file.
PoFile parse_po_header(std::string_view bytes);

/// As UTF-8, with no line wrapped.
std::string write_po(std::span<const PoMessage> messages);

/// The parts between the separators, empty ones too.
std::vector<std::string_view> split_at(std::string_view text, char separator);
/// Without white space at either end.
std::string_view without_margins(std::string_view text);

}  // namespace cardtree
