#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/content.hpp"
#include "core/content/translation_file.hpp"
#include "core/text/plural_rule.hpp"
#include "core/text/template.hpp"

namespace cardtree::text {

inline constexpr std::string_view kEnglish = "en";

/// What the packs say of one language, in their `language.…` entries and their PO files.
class Language {
 public:
  struct File {
    const TranslationFile* file = nullptr;
    const Pack* pack = nullptr;
  };

  /// The content must outlive this object.
  Language(const Content& content, std::string_view code);

  [[nodiscard]] const std::string& code() const { return code_; }
  /// What it calls itself; else its code.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool is_right_to_left() const { return is_right_to_left_; }
  /// Whether only PO files have it. The packs' authors did not write for it, so a plain string of
  /// theirs counts as English.
  [[nodiscard]] bool is_added() const { return is_added_; }
  /// Its PO files, best first: a later pack's, and within a pack the region's own.
  [[nodiscard]] const std::vector<File>& files() const { return files_; }
  /// What is wrong with its declarations.
  [[nodiscard]] const Diagnostics& faults() const { return faults_; }

  /// The member of strings by language that is for this one, or else for it without its region.
  /// A plain string is for every language.
  [[nodiscard]] const Json& pick(const Json& phrase) const;
  [[nodiscard]] bool has_case(std::string_view form) const;
  /// What a template needs to make words agree with the phrase.
  [[nodiscard]] Agreement agreement_of(const Phrase& phrase) const;
  /// Reports a choice among forms that does not have one for each plural form or gender.
  [[nodiscard]] Diagnostics check(const Template& pieces) const;
  /// The same for the form `gender` of a noun.
  [[nodiscard]] std::optional<Diagnostic> check_gender(const Template& gender,
                                                       const Location& where) const;

 private:
  /// Null if no pack gives the entry in this language.
  [[nodiscard]] Json declared(const Content& content, std::string_view key) const;
  void read_name(const Content& content);
  void read_direction(const Content& content);
  void read_plurals(const Content& content);

  std::string code_;
  std::string standard_;
  std::string name_;
  std::vector<File> files_;
  std::optional<PluralRule> plurals_;
  std::vector<std::string> genders_;
  std::vector<std::string> cases_;
  Diagnostics faults_;
  bool is_right_to_left_ = false;
  bool is_added_ = false;
};

/// The codes that `texts` give a `language.name`, and English.
std::vector<std::string> written_languages(const Content& content);

/// The languages in which a pack's texts are checked: those above, and those of the PO files of
/// this pack or a later one. A translation of `std` alone puts no demand on a pack.
std::vector<std::string> checked_languages(const Content& content, const Pack& pack);

/// Whether the packs have the language, or the same without its region.
bool has_language(const Content& content, std::string_view code);

}  // namespace cardtree::text
