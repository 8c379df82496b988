#include "core/text/check_texts.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "cardtree/text.hpp"
#include "core/content/data.hpp"
#include "core/content/pack_folders.hpp"
#include "core/content/schema.hpp"
#include "core/text/coverage.hpp"
#include "core/text/description.hpp"
#include "core/text/grammar.hpp"
#include "core/text/messages.hpp"

namespace cardtree {
namespace {

using text::Piece;

class TextChecker {
 public:
  TextChecker(const Content& content, const std::vector<std::string>& checked)
      : content_(content), codes_(languages(content)) {
    for (const std::string& language : checked) {
      string_tables_.emplace_back(content, content, language);
    }
  }

  /// What a player of these languages would miss in their PO files.
  Diagnostics run_on_translations() {
    check_translations();
    for_each_subject([this](const text::Subject& subject, const Json&) {
      for (const text::StringTable& strings : string_tables_) {
        if (text::is_in_translation(strings.own_text_place(*subject.definition, subject.move))) {
          check_values(strings, subject);
        }
      }
    });
    std::erase_if(faults_, [](auto& fault) { return !text::is_in_translation(fault.where); });
    return std::move(faults_);
  }

  Diagnostics run() {
    check_translations();
    for (const Definition* entry : content_.all(Section::texts)) {
      check_entry(*entry);
    }
    for_each_subject([this](const text::Subject& subject, const Json& body) {
      check_definition(subject, body);
    });
    return std::move(faults_);
  }

 private:
  template <typename Visit>
  void for_each_subject(const Visit& visit) const {
    for (const Section section : kRulesSections) {
      for (const Definition* definition : content_.all(section)) {
        visit({.definition = definition}, definition->body);
        for (const Json::Member& move : definition->body["moves"].members()) {
          visit({.definition = definition, .move = move.key}, move.value);
        }
      }
    }
  }

  /// A template that serves several languages is reported once. The game goes on without a faulty
  /// translation, so that is only a warning.
  void report(const Diagnostics& found) {
    for (Diagnostic fault : found) {
      if (text::is_in_translation(fault.where)) {
        fault.severity = Severity::warning;
      }
      if (reported_.insert(to_string(fault.where) + fault.message).second) {
        faults_.push_back(std::move(fault));
      }
    }
  }

  void check_translations() {
    for (const text::StringTable& strings : string_tables_) {
      report(strings.grammar().faults());
      for (const text::Language::File& each : strings.grammar().files()) {
        check_file(strings.grammar(), each);
      }
    }
  }

  void check_file(const text::Language& language, const text::Language::File& each) {
    report(each.file->parsed().faults);
    if (each.file->parsed().messages.empty() && each.file->parsed().faults.empty()) {
      report({file_warning(each.file->path(), "this file has no messages",
                           "`cardtree translate` writes them")});
    }
    std::vector<const PoMessage*> stale;
    for (const PoMessage& message : each.file->parsed().messages) {
      if (message.plural_source && !message.is_obsolete) {
        report({{"a message with msgid_plural is never shown", message.where,
                 "write the forms in one msgstr, as in {n*card|cards}"}});
      } else if (message.is_done() && text::is_current(content_, message)) {
        report(text::check_message(content_, language, message));
      } else if (message.is_done()) {
        stale.push_back(&message);
      }
    }
    // A later pack may have changed the English, and that is no fault of this file.
    if (!stale.empty() && each.pack == content_.packs().back()) {
      const std::string others = " and " + std::to_string(stale.size() - 1) + " more";
      report({{"the English of this translation" + (stale.size() > 1 ? others : "") +
                   " has changed or gone, so it is not shown",
               stale.front()->where, "`cardtree translate` brings the file up to date"}});
    }
  }

  void check_languages(const Json& phrase) {
    const std::vector<std::string_view> codes{codes_.begin(), codes_.end()};
    for (const Json::Member& member : phrase.members()) {
      if (std::ranges::find(codes, member.key) == codes.end()) {
        report({{"no pack defines the language '" + member.key + "', so this is never shown",
                 member.where, suggest(member.key, codes), Severity::warning}});
      }
    }
  }

  /// Reports a wording that cannot be parsed, or that does not suit its language's grammar.
  Result<text::Wording> read_wording(const Json& source, std::string_view language) {
    Result<text::Wording> wording = text::parse_wording(source);
    report(wording.errors());
    const auto table = std::ranges::find(string_tables_, language, &text::StringTable::language);
    if (wording && table != string_tables_.end()) {
      report(text::check_grammar(*wording, table->grammar()));
    }
    return wording;
  }

  void check_entry(const Definition& entry) {
    const Result<text::EntryKey> key = text::parse_key(entry.id, entry.where, content_);
    report(key.errors());
    if (key) {
      check_head(entry, key->head);
    }
    check_languages(entry.body);
    if (!entry.body.is_object()) {
      check_wording(read_wording(entry.body, text::kEnglish), key);
    }
    for (const Json::Member& language : entry.body.members()) {
      check_wording(read_wording(language.value, language.key), key);
    }
  }

  /// `do ID` must name an action, and `name SECTION ID` a definition.
  void check_head(const Definition& entry, const std::string& head) {
    const std::size_t space = head.find(' ');
    const std::string first = head.substr(0, space);
    const std::string rest = space == std::string::npos ? "" : head.substr(space + 1);
    const auto require = [&](Section section, const std::string& id) {
      Json written(id);
      written.locate(entry.where);
      report(content_.require(section, written).errors());
    };
    if (!rest.empty() && (first == "do" || first == "when" || first == "log")) {
      require(Section::actions, rest.starts_with("std:") ? rest.substr(4) : rest);
    } else if (!rest.empty() && (first == "name" || first == "text")) {
      const std::size_t gap = rest.find(' ');
      const std::optional<Section> section = parse_section(rest.substr(0, gap));
      const std::string id = rest.substr(gap + 1, rest.find(' ', gap + 1) - gap - 1);
      if (section && id.find(':') != std::string::npos) {
        require(*section, id);
      } else {
        report({{"'" + first + "' must be followed by a section and a full id", entry.where,
                 "such as \"" + first + " statuses std:weak\""}});
      }
    }
  }

  void check_wording(const Result<text::Wording>& wording, const Result<text::EntryKey>& key) {
    if (!wording || !key) {
      return;
    }
    for (const auto& [form, pieces] : wording->forms) {
      for (const Piece* piece : text::placeholders(pieces)) {
        check_placeholder(*piece, *key);
      }
    }
  }

  void check_placeholder(const Piece& piece, const text::EntryKey& key) {
    const std::string name = piece.text.substr(0, piece.text.find('.'));
    const auto captures = [&](const text::Term& pattern) { return pattern.mentions(name); };
    if (piece.text.starts_with('@')) {
      if (!has_mention(piece)) {
        report({{"nothing has the id '" + piece.text.substr(1) + "'", piece.where}});
      }
    } else if (text::capture_kind_of(name)) {
      if (std::ranges::none_of(key.patterns, captures)) {
        report({{"this key's pattern has no '" + name + "'", piece.where}});
      }
    } else if (key.head.starts_with("do ")) {
      check_parameter(piece, name, key.head);
    }
  }

  [[nodiscard]] bool has_mention(const Piece& piece) const {
    return std::ranges::any_of(string_tables_, [&](const text::StringTable& strings) {
      return strings.argument(piece, {}).has_value();
    });
  }

  void check_parameter(const Piece& piece, const std::string& name, const std::string& head) {
    const Definition* action = content_.find(Section::actions, head.substr(3));
    if (action == nullptr) {
      return;
    }
    const std::vector<std::string> known = text::names_for_action(content_, head);
    const std::vector<std::string_view> names{known.begin(), known.end()};
    if (std::ranges::find(names, name) == names.end()) {
      report({{"'" + action->id + "' has no parameter '" + name + "'", piece.where,
               suggest(name, names)}});
    }
  }

  void check_definition(const text::Subject& subject, const Json& body) {
    check_languages(body["name"]);
    check_languages(body["text"]);
    if (body["text"].is_string()) {
      std::ignore = read_wording(body["text"], text::kEnglish);
    }
    for (const Json::Member& language : body["text"].members()) {
      std::ignore = read_wording(language.value, language.key);
    }
    const std::vector<text::StringTable*>& tables = tables_for(*subject.definition->pack);
    for (const text::StringTable* table : tables) {
      const text::StringTable& strings = *table;
      if (const auto own = strings.own_text(*subject.definition, subject.move)) {
        check_values(strings, subject);
        text::ClauseWriter clause_writer(strings);
        text::describe(clause_writer, subject);
        Location where = strings.own_text_place(*subject.definition, subject.move);
        if (!text::is_in_translation(where)) {
          where = body["text"].is_null() ? subject.definition->where : body["text"].where();
        }
        check_typed_numbers(*own, clause_writer.described(), where);
      }
    }
    if (is_shown(*subject.definition)) {
      report(text::check_coverage(tables, subject));
    }
  }

  const std::vector<text::StringTable*>& tables_for(const Pack& pack) {
    const auto [found, is_new] = tables_by_pack_.try_emplace(&pack);
    if (is_new) {
      const std::vector<std::string> checked = text::checked_languages(content_, pack);
      for (text::StringTable& strings : string_tables_) {
        if (std::ranges::count(checked, strings.language()) > 0) {
          found->second.push_back(&strings);
        }
      }
    }
    return found->second;
  }

  static bool is_shown(const Definition& definition) {
    constexpr std::array kShown{Section::actions,  Section::cards,     Section::relics,
                                Section::potions,  Section::abilities, Section::statuses,
                                Section::keywords, Section::enemies,   Section::heroes};
    return std::ranges::find(kShown, definition.section) != kShown.end();
  }

  /// An upgrade may add an effect or drop one, so a value may be there at one level only.
  void check_values(const text::StringTable& strings, text::Subject subject) {
    std::array clause_writers{text::ClauseWriter(strings), text::ClauseWriter(strings)};
    for (text::ClauseWriter& clause_writer : clause_writers) {
      text::describe(clause_writer, subject);
      ++subject.level;
    }
    for (std::size_t level = 0; level < clause_writers.size(); ++level) {
      const Diagnostics& at_other = clause_writers.at(1 - level).faults();
      for (const Diagnostic& fault : clause_writers.at(level).faults()) {
        if (std::ranges::find(at_other, fault.message, &Diagnostic::message) != at_other.end()) {
          report({fault});
        } else if (!clause_writers.at(level).is_complete()) {
          report({{fault.message + " at level " + std::to_string(level), fault.where,
                   "put the words that need it inside {?...}"}});
        }
      }
    }
  }

  /// A number that is typed in the text goes stale when the effect is edited or modified.
  void check_typed_numbers(const text::Template& pieces,
                           const std::vector<text::DescribedEffect>& described,
                           const Location& where) {
    const std::vector<const Piece*> used = text::placeholders(pieces);
    std::map<std::string, int> seen;
    for (const text::DescribedEffect& effect : described) {
      const int place = ++seen[effect.key];
      const auto names_it = [&](const Piece* piece) {
        return piece->text.starts_with(effect.key) || piece->text == "auto";
      };
      if (std::ranges::any_of(used, names_it)) {
        continue;
      }
      for (const auto& [parameter, phrase] : effect.values) {
        const std::string number = to_string(phrase.text);
        const auto types_it = [&](const Piece& piece) {
          return piece.kind == Piece::Kind::words &&
                 std::ranges::count(text::numbers_in(piece.text), number) > 0;
        };
        if (number != "0" && number != "1" && std::ranges::any_of(pieces, types_it)) {
          const std::string name = effect.key + (place > 1 ? "#" + std::to_string(place) : "") +
                                   (parameter.empty() ? "" : "." + parameter);
          report({{"the " + number + " in this text will not follow its effect", where,
                   "write {" + name + "} in its place", Severity::warning}});
          break;
        }
      }
    }
  }

  const Content& content_;
  std::vector<std::string> codes_;
  std::vector<text::StringTable> string_tables_;
  std::map<const Pack*, std::vector<text::StringTable*>> tables_by_pack_;
  std::set<std::string> reported_;
  Diagnostics faults_;
};

}  // namespace

bool text::is_in_translation(const Location& where) {
  return where.file && has_po_name(where.file->name());
}

Diagnostics text::check_written_texts(const Content& content) {
  return TextChecker(content, written_languages(content)).run();
}

Diagnostics text::check_translation(const Content& content, const std::string& language) {
  if (Language{content, language}.files().empty()) {
    return {};
  }
  return TextChecker(content, {language}).run_on_translations();
}

Diagnostics text::check_translations(const Content& content) {
  return TextChecker(content, languages(content)).run_on_translations();
}

Diagnostics check_texts(const Content& content) {
  return TextChecker(content, text::checked_languages(content, *content.packs().front())).run();
}

}  // namespace cardtree
