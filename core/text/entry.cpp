#include "core/text/entry.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace cardtree::text {
namespace {

/// A key's first word, or head, is followed by a pattern for these, and by an action's id for the
/// next.
constexpr std::array<std::string_view, 4> kPatternHeads{"value", "amount", "if", "which"};
constexpr std::array<std::string_view, 4> kActionHeads{"do", "when", "quantity", "log"};

constexpr std::array kMentionable{
    Section::statuses,  Section::keywords, Section::cards,  Section::relics,     Section::potions,
    Section::abilities, Section::enemies,  Section::heroes, Section::card_types, Section::variables,
    Section::values,    Section::zones,    Section::actions};

Result<Term> parse_pattern(const std::string& text, const Location& key) {
  const Result<Syntax> syntax = parse_expression(Json(text));
  if (!syntax) {
    return Diagnostic{"in this key's pattern: " + syntax.errors().front().message, key};
  }
  return Term::from(*syntax);
}

}  // namespace

Result<Wording> parse_wording(const Json& source) {
  Wording wording{.where = source.where()};
  Diagnostics faults;
  const auto add = [&](const std::string& form, const Json& value) {
    if (!value.is_string()) {
      faults.push_back({"a template must be a string", value.where()});
    } else if (Result<Template> pieces = parse_template(value)) {
      wording.forms[form] = *std::move(pieces);
    } else {
      faults.push_back(pieces.errors().front());
    }
  };
  if (!source.is_object()) {
    add("text", source);
  } else if (source.find("text") == nullptr) {
    faults.push_back({"a wording with forms needs a 'text'", source.where()});
  }
  for (const Json::Member& form : source.members()) {
    if (form.key == "plural") {
      wording.plural = form.value.boolean().value_or(false);
    } else {
      add(form.key, form.value);
    }
  }
  if (!faults.empty()) {
    return faults;
  }
  return wording;
}

std::string event_id(const Content& content, const std::string& id, const Location& where) {
  for (const Section section : {Section::actions, Section::values}) {
    if (const Definition* found = content.find(section, id, where)) {
      return found->full_id;
    }
  }
  return id.find(':') == std::string::npos ? "std:" + id : id;
}

Result<EntryKey> parse_key(const std::string& key, const Location& where, const Content& content) {
  const std::size_t space = key.find(' ');
  if (space == std::string::npos) {
    return EntryKey{key};
  }
  const std::string first = key.substr(0, space);
  const bool is_pattern = takes_pattern(first);
  const std::size_t head_end = is_pattern ? space : key.find(": ");
  EntryKey parsed{key.substr(0, head_end)};
  if (std::ranges::find(kActionHeads, first) != kActionHeads.end()) {
    parsed.head = first + " " + event_id(content, parsed.head.substr(space + 1), where);
  }
  if (head_end != std::string::npos) {
    const Result<Term> pattern = parse_pattern(key.substr(head_end + 1), where);
    if (!pattern) {
      return pattern.errors();
    }
    parsed.patterns = is_pattern ? std::vector{*pattern} : conjuncts(*pattern);
  }
  return parsed;
}

bool takes_pattern(std::string_view word) { return std::ranges::count(kPatternHeads, word) > 0; }

Diagnostics check_grammar(const Wording& wording, const Language& language) {
  Diagnostics faults;
  for (const auto& [form, pieces] : wording.forms) {
    const Diagnostics found = language.check(pieces);
    faults.insert(faults.end(), found.begin(), found.end());
    if (const auto fault =
            form == "gender" ? language.check_gender(pieces, wording.where) : std::nullopt) {
      faults.push_back(*fault);
    }
  }
  return faults;
}

Mention mentioned_by(const Piece& placeholder, const Content& content) {
  const std::string_view whole = std::string_view{placeholder.text}.substr(1);
  for (const std::string_view id : {whole, whole.substr(0, whole.find('.'))}) {
    for (const Section section : kMentionable) {
      if (const Definition* found = content.find(section, id, placeholder.where)) {
        return {found, whole.substr(id.size())};
      }
    }
  }
  return {};
}

}  // namespace cardtree::text
