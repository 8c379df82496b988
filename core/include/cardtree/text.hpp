#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/battle.hpp"

namespace cardtree {

/// A run of UTF-8 text in one style.
struct Span {
  enum class Kind : std::uint8_t {
    plain,
    /// An amount that no modifier has changed.
    number,
    /// An amount that modifiers have made larger, or smaller.
    raised,
    lowered,
    /// The name of `subject`: a status, keyword, card or unit.
    keyword,
  };

  Kind kind = Kind::plain;
  std::string text{};
  const Definition* subject = nullptr;

  bool operator==(const Span&) const = default;
};

/// Spans follow each other with nothing between them: spaces are in their text.
using Text = std::vector<Span>;

std::string to_string(const Text& text);

/// What a unit is about to do.
struct Intent {
  enum class Kind : std::uint8_t { attack, defend, buff, debuff, summon, escape, other };

  /// Each once, in the order above. Empty if the unit has no intent.
  std::vector<Kind> kinds{};
  /// The move's name.
  std::string name{};
  /// An attack's numbers, for a badge: "6", "6x3" or "10+5". "7/5" is one blow that two targets
  /// take differently, "6+3?" a hit that may follow, and "X" one that is rolled. Else empty.
  Text amount{};
  Text text{};
  /// In a battle, the opponents that it will reach.
  std::vector<UnitId> targets{};
};

std::string_view to_string(Intent::Kind kind);

/// A value for `{name}` in an interface string.
struct TextArgument {
  std::string_view name{};
  std::string value{};
};

/// Puts content into words, in one language. It never fails: what it has no words for, it shows as
/// it was written. Immutable, cheap to copy and safe to share between threads. A description is
/// worked out anew on each call, so keep it rather than ask each frame.
class Writer {
 public:
  /// `language` is a code such as "en" or "pt_BR". A sentence for which it lacks a word is given
  /// wholly in English.
  Writer(const Content& content, std::string_view language);
  /// For content with rules only, such as a replay's: templates and names come from `words`.
  Writer(const Content& content, const Content& words, std::string_view language);

  [[nodiscard]] const std::string& language() const;

  /// Its `name`, or else its id made readable.
  [[nodiscard]] std::string name(const Definition& definition) const;
  /// With its upgrades and joined parts: "Slash+".
  [[nodiscard]] std::string name(const Snapshot::Card& card) const;
  /// Numbered if others on its side have the same name: "Rat 2".
  [[nodiscard]] std::string name(const Snapshot& snapshot, UnitId unit) const;

  /// A card, relic, potion, status, keyword, unit or action outside any battle.
  [[nodiscard]] Text describe(const Definition& definition, int level = 0) const;
  /// A copy with its level, variables, keywords and parts, before any modifier.
  [[nodiscard]] Text describe(const Snapshot::Card& card) const;
  [[nodiscard]] Text describe(const Snapshot::Status& status) const;
  /// With the numbers that it would use now, on this target.
  [[nodiscard]] Text describe(const Battle& battle, CardId card,
                              std::optional<UnitId> target) const;
  /// The same for a `play` that names its copy, with as many of its targets as it has so far.
  [[nodiscard]] Text describe(const Battle& battle, const Command& play) const;
  /// The label of a branch, or the name of a card or definition on offer.
  [[nodiscard]] Text describe(const Choice::Option& option) const;
  /// The author's prompt, or else one such as "Choose 2 cards to discard."
  [[nodiscard]] std::string prompt(const Choice& choice) const;

  /// What it will do if the turn is ended now.
  [[nodiscard]] Intent intent(const Battle& battle, UnitId unit) const;
  /// One of the moves of a unit in a battle, before any modifier.
  [[nodiscard]] Intent intent(const Battle& battle, UnitId unit, std::string_view move) const;
  /// A move of a hero or enemy, before any modifier.
  [[nodiscard]] Intent intent(const Definition& unit, std::string_view move) const;

  /// One line for a combat log; empty for a node that is not worth one. `after` is any snapshot
  /// from the end of the tree on.
  [[nodiscard]] Text log_line(const ActionTree& tree, NodeIndex node, const Snapshot& after) const;

  /// The entry of `texts` with this key, filled in; the key itself if there is none.
  [[nodiscard]] std::string ui(std::string_view key,
                               const std::vector<TextArgument>& arguments = {}) const;
  /// A string, or strings by language, in this language.
  [[nodiscard]] std::string phrase(const Json& phrase) const;

 private:
  struct Data;
  std::shared_ptr<const Data> data_;
};

/// The codes that the loaded `texts` give a `language.name`, and those of the PO files, sorted.
std::vector<std::string> languages(const Content& content);

/// Every fault in the `texts` section, in the `text` of definitions and in the PO files.
Diagnostics check_texts(const Content& content);

}  // namespace cardtree
