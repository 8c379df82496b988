#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/pattern.hpp"
#include "core/text/template.hpp"

namespace cardtree::text {

inline constexpr std::string_view kEnglish = "en";

/// An entry of `texts` in one language.
struct Wording {
  /// The main one is "text".
  std::map<std::string, Template, std::less<>> forms{};
  bool plural = false;
  Location where{};
};

/// `source` is a template, or an object of them by form.
Result<Wording> parse_wording(const Json& source);

/// A key of `texts`, parsed. `do apply: to == you` has the head "do std:apply", and applies when
/// one of the facts matches the pattern `to == you`. A fact is a condition known to hold for the
/// effect, such as the value of one of its arguments.
struct EntryKey {
  std::string head{};
  std::vector<Term> patterns{};
};

Result<EntryKey> parse_key(const Definition& entry, const Content& content);

/// The full id of the action or value that a rule names.
std::string event_id(const Content& content, const std::string& id, const Location& where);

using Arguments = std::map<std::string, Phrase, std::less<>>;

/// An expression for which there are no plain words.
struct Gap {
  /// What the text shows in their place.
  std::string words{};
  std::string source{};
  Location where{};
};

/// The `texts` of all packs, and the names of things, in one language.
class StringTable {
 public:
  struct Found {
    const Wording* wording = nullptr;
    PatternMatch match{};
    /// The entry is std's, and not a pack's own wording.
    bool is_standard = false;
  };

  /// `content` is what is described, and `words` has the templates.
  StringTable(Content content, Content words, std::string_view language);

  [[nodiscard]] const Content& content() const { return content_; }
  [[nodiscard]] const std::string& language() const { return language_; }

  /// The most specific entry under this head whose patterns match the facts.
  [[nodiscard]] std::optional<Found> find(std::string_view head,
                                          std::span<const Term> facts = {}) const;
  /// Fills each form in. A form other than "text" is left out if it lacks a value.
  [[nodiscard]] Phrase say(const Wording& wording, const Arguments& arguments) const;
  /// The key itself if there is no such entry.
  [[nodiscard]] Phrase say(std::string_view key, const Arguments& arguments = {}) const;
  /// `{name}` or `{name.form}` among the arguments, or `{@id}`.
  [[nodiscard]] std::optional<Phrase> argument(const Piece& placeholder,
                                               const Arguments& arguments) const;

  [[nodiscard]] std::string name(const Definition& definition) const;
  [[nodiscard]] std::string move_name(const Definition& unit, std::string_view move) const;
  /// The definition's name, as a marked span if it has a description to show.
  [[nodiscard]] Phrase mention(const Definition& definition) const;
  /// The author's template for a definition or one of its moves, if it has one in this language.
  [[nodiscard]] std::optional<Template> own_text(const Definition& definition,
                                                 std::string_view move = "") const;
  /// The same for a `text` that is written outside any definition.
  [[nodiscard]] std::optional<Template> own_text(const Json& written) const;
  /// Where a definition's template is written.
  [[nodiscard]] Location own_text_place(const Definition& definition, std::string_view move) const;
  /// From a string or strings by language; else in English, else in any.
  [[nodiscard]] std::string translate(const Json& phrase) const;

  /// From now on, `note_gap` adds to this list, unless it is null. Only the checker sets one.
  void record_gaps(std::vector<Gap>* gaps) { gaps_ = gaps; }
  void note_gap(Gap gap) const;

 private:
  struct Entry {
    std::vector<Term> patterns{};
    Wording wording{};
    bool is_fallback = false;
    int weight = 0;
    bool is_standard = false;
  };

  void add(const Definition& entry);
  /// `name` or `text`, from `texts` or else from the definition.
  [[nodiscard]] const Wording* translation(std::string_view key, const Definition& definition,
                                           std::string_view move, bool or_english) const;
  [[nodiscard]] const Json& written(std::string_view key, const Definition& definition,
                                    std::string_view move) const;
  [[nodiscard]] std::string name_of(const Definition& definition, std::string_view move) const;

  Content content_;
  Content words_;
  std::string language_;
  std::vector<Gap>* gaps_ = nullptr;
  /// Best first.
  std::map<std::string, std::vector<Entry>, std::less<>> entries_;
};

}  // namespace cardtree::text
