#include "core/text/expressions.hpp"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "core/text/grammar.hpp"
#include "core/text/idioms.hpp"

namespace cardtree::text {
namespace {

/// A filter can be described as a condition, and a condition as a value. Tests whether a pattern
/// captures the whole term as its own kind or in the opposite direction, which would recurse for
/// ever.
bool would_recurse(std::string_view head, const Term& term, const Captures& captures) {
  return std::ranges::any_of(captures, [&](const auto& capture) {
    const std::optional<CaptureKind> capture_kind = capture_kind_of(capture.first);
    const bool loops = capture_kind == CaptureKind::filter || capture_kind == CaptureKind::amount ||
                       (capture_kind == CaptureKind::condition && head != "which") ||
                       (capture_kind == CaptureKind::value && head == "value");
    return loops && capture.second.size() == term.size();
  });
}

bool is_operation(const Term& term, std::initializer_list<std::string_view> operators) {
  return term.kind == Term::Kind::binary &&
         std::ranges::find(operators, term.text) != operators.end();
}

/// Whether the operand needs brackets to be read correctly inside the term's text.
bool needs_group(const Term& term, const Term& operand) {
  const bool is_right = &operand == &term.operands.back();
  if (is_operation(operand, {"+", "-"}) || operand.kind == Term::Kind::conditional) {
    return is_operation(term, {"*", "/", "%"}) || (is_right && is_operation(term, {"-"})) ||
           term.is(Term::Kind::unary, "-");
  }
  if (is_operation(operand, {"*", "/", "%"})) {
    return is_right && is_operation(term, {"/", "%"});
  }
  return is_operation(operand, {"or"}) && is_operation(term, {"and"});
}

/// With `group(...)` around each operand that was written in brackets and needs them.
Term grouped(Term term) {
  for (Term& operand : term.operands) {
    if (needs_group(term, operand)) {
      operand = Term::call("group", {operand});
    }
  }
  return term;
}

/// As it was written, or for a term that nobody wrote, as it could have been.
std::string source_of(const Term& term) {
  if (!term.source.empty() || term.operands.empty()) {
    return term.source.empty() ? term.text : term.source;
  }
  const std::string first = source_of(term.operands.front());
  const std::string last = source_of(term.operands.back());
  switch (term.kind) {
    case Term::Kind::binary:
      return first + " " + term.text + " " + last;
    case Term::Kind::member:
      return first + "." + term.text;
    case Term::Kind::method:
      return first + "." + term.text + "(" + last + ")";
    default:
      return term.text + "(" + first + ")";
  }
}

Location place_of(const Term& term) {
  return term.where.file || term.operands.empty() ? term.where : place_of(term.operands.front());
}

/// The last resort. Every use of it is a gap, of which `check` warns.
Phrase source_phrase(const StringTable& strings, const Term& term) {
  const std::string source = source_of(term);
  strings.note_gap({source, source, place_of(term)});
  return {plain(source)};
}

std::optional<Phrase> by_pattern(const StringTable& strings, std::string_view head,
                                 const Term& written, Arguments arguments = {}) {
  const auto entry_for = [&](const Term& term) {
    const Term whole = head == "value" || head == "if" ? grouped(term) : term;
    std::optional<StringTable::Found> entry = strings.find(head, std::span(&whole, 1));
    return entry && would_recurse(head, whole, entry->match.captures) ? std::nullopt : entry;
  };
  std::optional<StringTable::Found> found = entry_for(written);
  // A pack's own wording for the term as it was written comes first.
  if (const auto idiom = !found || found->is_standard ? idiom_of(written) : std::nullopt) {
    found = entry_for(*idiom);
  }
  if (!found) {
    return std::nullopt;
  }
  Phrase phrase = say_found(strings, *found, std::move(arguments));
  if (phrase.forms.contains("stilted")) {
    strings.note_gap({cardtree::to_string(phrase.text), source_of(written), place_of(written)});
  }
  return phrase;
}

/// The entry's words, or else the source.
Phrase worded(const StringTable& strings, std::string_view head, const Term& term) {
  std::optional<Phrase> phrase = by_pattern(strings, head, term);
  return phrase ? std::move(*phrase) : source_phrase(strings, term);
}

Phrase property_phrase(const StringTable& strings, const Term& name) {
  if (const std::string key = "property." + name.text; strings.find(key)) {
    return strings.say(key);
  }
  for (const Section section : {Section::variables, Section::values}) {
    if (const Definition* found = strings.content().find(section, name.text, name.where)) {
      return strings.mention(*found);
    }
  }
  return strings.word(name.text);
}

Phrase captured_phrase(const StringTable& strings, CaptureKind capture_kind, const Term& term) {
  switch (capture_kind) {
    case CaptureKind::number:
      return term.value.denominator == 1 ? amount_phrase(strings, term)
                                         : value_phrase(strings, term);
    case CaptureKind::amount:
      return amount_phrase(strings, term);
    case CaptureKind::condition:
      return condition_phrase(strings, term);
    case CaptureKind::filter:
      return worded(strings, "which", term);
    case CaptureKind::property:
      return property_phrase(strings, term);
    case CaptureKind::word:
      return strings.word(term.text);
    case CaptureKind::id:
      return strings.mention(*term.definition);
    case CaptureKind::value:
      break;
  }
  return value_phrase(strings, term);
}

/// A bare name that no pattern knows: a variable of the battle, or a parameter.
Phrase unknown_phrase(const StringTable& strings, const Term& term) {
  const bool is_word = term.kind == Term::Kind::name || term.kind == Term::Kind::quoted;
  return is_word ? property_phrase(strings, term) : source_phrase(strings, term);
}

}  // namespace

Phrase say_found(const StringTable& strings, const StringTable::Found& found, Arguments arguments) {
  for (const auto& [letter, term] : found.match.captures) {
    arguments[letter] =
        captured_phrase(strings, capture_kind_of(letter).value_or(CaptureKind::value), term);
  }
  Phrase phrase = strings.say(*found.wording, arguments);
  // An item picked from a list has the same kind as the list.
  if (const auto list = arguments.find("L"); list != arguments.end()) {
    for (const auto& form : list->second.forms) {
      if (form.first == "kind" || form.first == "counter" || form.first.starts_with("kind.")) {
        phrase.forms.insert(form);
      }
    }
  }
  return phrase;
}

Phrase value_phrase(const StringTable& strings, const Term& term) {
  if (term.is_number()) {
    return {.text = {{Span::Kind::number, term.text}}, .plural = term.value != Fraction{1}};
  }
  if (term.definition != nullptr) {
    return strings.mention(*term.definition);
  }
  if (term.kind == Term::Kind::list) {
    std::vector<Phrase> items;
    items.reserve(term.operands.size());
    for (const Term& item : term.operands) {
      items.push_back(value_phrase(strings, item));
    }
    return joined(strings, items, "join.nouns");
  }
  std::optional<Phrase> phrase = by_pattern(strings, "value", term);
  return phrase ? std::move(*phrase) : unknown_phrase(strings, term);
}

Phrase condition_phrase(const StringTable& strings, const Term& term) {
  return worded(strings, "if", term);
}

std::optional<Phrase> conditions_phrase(const StringTable& strings, std::span<const Term> terms) {
  if (terms.empty()) {
    return std::nullopt;
  }
  Term all = terms.front();
  for (const Term& term : terms.subspan(1)) {
    all = Term::binary("and", std::move(all), term);
  }
  return condition_phrase(strings, all);
}

Phrase amount_phrase(const StringTable& strings, const Term& term,
                     const std::optional<LiveNumber>& live) {
  Phrase phrase;
  if (term.is_number()) {
    const std::int64_t written = floor(term.value);
    phrase = live ? live_phrase(strings, *live, written) : number_phrase(written);
    phrase.counting = [&strings, number = phrase](const std::vector<Text>& forms,
                                                  std::size_t agreeing) {
      const Text& noun = forms[agreeing];
      return noun.empty() ? number.text
                          : strings.say("count", {{"n", number}, {"noun", {noun}}}).text;
    };
    return phrase;
  }
  phrase = value_phrase(strings, term);
  phrase.plural = true;
  Arguments known;
  if (live && live->is_known()) {
    known["now"] = live_phrase(strings, *live);
    phrase.plural = known["now"].plural;
    phrase.forms["now"] = known["now"].text;
  }
  phrase.counting = [&strings, term, known](const std::vector<Text>& forms, std::size_t) {
    const Text& many = forms.back();
    Arguments arguments = known;
    arguments["one"] = {forms.front()};
    arguments["many"] = arguments["noun"] = {many};
    for (std::size_t form = 0; form < forms.size(); ++form) {
      arguments["noun"].forms[std::to_string(form)] = forms[form];
    }
    const Phrase counted = by_pattern(strings, "amount", term, arguments).value_or(Phrase{many});
    const auto with_number = counted.forms.find("live");
    return with_number != counted.forms.end() ? with_number->second : counted.text;
  };
  return phrase;
}

Phrase joined(const StringTable& strings, std::span<const Phrase> items, const std::string& key) {
  if (items.empty()) {
    return {};
  }
  Phrase all = items.front();
  for (std::size_t i = 1; i < items.size(); ++i) {
    std::string entry = i + 1 == items.size() ? key : key + ".more";
    if (items[i - 1].compound) {
      entry = "join.apart";
    }
    const bool compound = all.compound || items[i].compound;
    all = strings.say(entry, {{"a", all}, {"b", items[i]}});
    all.compound = compound;
  }
  return all;
}

}  // namespace cardtree::text
