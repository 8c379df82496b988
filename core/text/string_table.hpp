#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/entry.hpp"
#include "core/text/pattern.hpp"

namespace cardtree::text {

using Arguments = std::map<std::string, Phrase, std::less<>>;

/// An expression for which there are no plain words.
struct Gap {
  /// What the text shows in their place.
  std::string words{};
  std::string source{};
  Location where{};
};

/// A message that has gone into a text.
struct Use {
  /// As a PO file's context.
  std::string key{};
  std::string words{};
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
  [[nodiscard]] const std::string& language() const { return language_.code(); }
  [[nodiscard]] const Content& words() const { return words_; }
  /// The same content in English, which stands in for a sentence that lacks a word. It is made on
  /// first use.
  [[nodiscard]] const StringTable& english() const;
  [[nodiscard]] const Language& grammar() const { return language_; }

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
  /// The name with its gender and its cases.
  [[nodiscard]] Phrase noun(const Definition& definition, std::string_view move = "") const;
  /// The same for a name that is written outside any definition.
  [[nodiscard]] Phrase noun(const Json& name) const;
  /// Words for a bare id that is no definition's, such as a move's or a variable's.
  [[nodiscard]] Phrase word(const std::string& id) const;
  /// What stands between two sentences.
  [[nodiscard]] Text space() const;
  /// The definition's name, as a marked span if it has a description to show.
  [[nodiscard]] Phrase mention(const Definition& definition) const;
  /// The author's template for a definition or one of its moves, if it has one in this language.
  [[nodiscard]] std::optional<Template> own_text(const Definition& definition,
                                                 std::string_view move = "") const;
  /// The same for a `text` that is written outside any definition.
  [[nodiscard]] std::optional<Template> own_text(const Json& written) const;
  /// Where a definition's template is written.
  [[nodiscard]] Location own_text_place(const Definition& definition, std::string_view move) const;
  /// From a PO file, a string or strings by language; else in English, else in any.
  [[nodiscard]] std::string translate(const Json& phrase) const;

  /// From now on, `note_gap` adds to this list, unless it is null. Only the checker sets one.
  void record_gaps(std::vector<Gap>* gaps) { gaps_ = gaps; }
  void note_gap(Gap gap) const;
  /// The same for each entry, name and word that is used. Only `translate` sets one.
  void record_uses(std::vector<Use>* uses) { uses_ = uses; }

 private:
  struct Entry {
    std::vector<Term> patterns{};
    Wording wording{};
    bool is_fallback = false;
    int weight = 0;
    bool is_standard = false;
  };

  struct English {
    std::once_flag is_made{};
    std::unique_ptr<StringTable> table{};
  };

  void add(const Definition& entry);
  void add(const PoMessage& message, const Pack& pack);
  void add(const std::string& key, const Location& where, const Json& source, Entry added);
  /// The message that translates a phrase; null if there is none.
  [[nodiscard]] const PoMessage* message_for(const Json& phrase) const;
  /// Whether the phrase's own words are in this language.
  [[nodiscard]] bool speaks(const Json& phrase) const;
  /// The phrase with each of these forms taken in turn, such as ".one.gen".
  [[nodiscard]] std::optional<Phrase> in_forms(Phrase phrase, std::string_view forms) const;
  [[nodiscard]] std::optional<Phrase> in_form(const Phrase& phrase, const std::string& form) const;
  [[nodiscard]] std::optional<Template> written_template(const Json& written) const;
  void note_use(std::string key, const Text& words) const;
  /// `name` or `text`, from `texts` or else from the definition.
  [[nodiscard]] const Wording* translation(std::string_view key, const Definition& definition,
                                           std::string_view move, bool or_english) const;
  [[nodiscard]] const Json& written(std::string_view key, const Definition& definition,
                                    std::string_view move) const;

  Content content_;
  Content words_;
  Language language_;
  std::shared_ptr<English> english_;
  std::vector<Use>* uses_ = nullptr;
  /// The translations of phrases by their English, best first.
  std::multimap<std::string_view, const PoMessage*> phrases_;
  std::vector<Gap>* gaps_ = nullptr;
  /// Best first.
  std::map<std::string, std::vector<Entry>, std::less<>> entries_;
};

}  // namespace cardtree::text
