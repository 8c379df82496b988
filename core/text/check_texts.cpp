#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "cardtree/text.hpp"
#include "core/content/data.hpp"
#include "core/content/schema.hpp"
#include "core/text/coverage.hpp"
#include "core/text/description.hpp"
#include "core/text/grammar.hpp"

namespace cardtree {
namespace {

using text::Piece;

class TextChecker {
 public:
  explicit TextChecker(const Content& content) : content_(content) {
    for (const std::string& language : languages(content)) {
      string_tables_.emplace_back(content, content, language);
    }
  }

  Diagnostics run() {
    for (const Definition* entry : content_.all(Section::texts)) {
      check_entry(*entry);
    }
    for (const Section section : kRulesSections) {
      for (const Definition* definition : content_.all(section)) {
        check_definition({.definition = definition}, definition->body);
        for (const Json::Member& move : definition->body["moves"].members()) {
          check_definition({.definition = definition, .move = move.key}, move.value);
        }
      }
    }
    return std::move(faults_);
  }

 private:
  /// A template that serves several languages is reported once.
  void report(const Diagnostics& found) {
    for (const Diagnostic& fault : found) {
      if (reported_.insert(to_string(fault.where) + fault.message).second) {
        faults_.push_back(fault);
      }
    }
  }

  void check_languages(const Json& phrase) {
    std::vector<std::string_view> codes;
    codes.reserve(string_tables_.size());
    for (const text::StringTable& strings : string_tables_) {
      codes.emplace_back(strings.language());
    }
    for (const Json::Member& member : phrase.members()) {
      if (std::ranges::find(codes, member.key) == codes.end()) {
        report({{"no pack defines the language '" + member.key + "', so this is never shown",
                 member.where, suggest(member.key, codes), Severity::warning}});
      }
    }
  }

  void check_entry(const Definition& entry) {
    const Result<text::EntryKey> key = text::parse_key(entry, content_);
    report(key.errors());
    if (key) {
      check_head(entry, key->head);
    }
    check_languages(entry.body);
    if (!entry.body.is_object()) {
      check_wording(entry.body, key);
    }
    for (const Json::Member& language : entry.body.members()) {
      check_wording(language.value, key);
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

  void check_wording(const Json& source, const Result<text::EntryKey>& key) {
    const Result<text::Wording> wording = text::parse_wording(source);
    report(wording.errors());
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
      if (!string_tables_.front().argument(piece, {})) {
        report({{"nothing has the id '" + piece.text.substr(1) + "'", piece.where}});
      }
    } else if (text::capture_kind_of(name)) {
      if (std::ranges::none_of(key.patterns, captures)) {
        report({{"this key's pattern has no '" + name + "'", piece.where}});
      }
    } else if (key.head.starts_with("do ")) {
      check_parameter(piece, name, key.head.substr(3));
    }
  }

  void check_parameter(const Piece& piece, const std::string& name, const std::string& action_id) {
    const Definition* action = content_.find(Section::actions, action_id);
    if (action == nullptr) {
      return;
    }
    const std::vector<text::Parameter> parameters = text::parameters_of(*action);
    std::vector<std::string_view> names{"to", "other", "receiver", "given", "less", "times"};
    for (const text::Parameter& parameter : parameters) {
      names.emplace_back(parameter.name);
    }
    if (std::ranges::find(names, name) == names.end()) {
      report({{"'" + action->id + "' has no parameter '" + name + "'", piece.where,
               suggest(name, names)}});
    }
  }

  void check_definition(const text::Subject& subject, const Json& body) {
    check_languages(body["name"]);
    check_languages(body["text"]);
    if (body["text"].is_string()) {
      report(text::parse_template(body["text"]).errors());
    }
    for (const Json::Member& language : body["text"].members()) {
      report(text::parse_template(language.value).errors());
    }
    for (const text::StringTable& strings : string_tables_) {
      if (const auto own = strings.own_text(*subject.definition, subject.move)) {
        check_values(strings, subject);
        text::ClauseWriter clause_writer(strings);
        text::describe(clause_writer, subject);
        check_typed_numbers(
            *own, clause_writer.described(),
            body["text"].is_null() ? subject.definition->where : body["text"].where());
      }
    }
    if (is_shown(*subject.definition)) {
      report(text::check_coverage(string_tables_, subject));
    }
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
  std::vector<text::StringTable> string_tables_;
  std::set<std::string> reported_;
  Diagnostics faults_;
};

}  // namespace

Diagnostics check_texts(const Content& content) { return TextChecker(content).run(); }

}  // namespace cardtree
