#include "core/text/string_table.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "core/text/grammar.hpp"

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

const Json& in_language(const Json& phrase, std::string_view language) {
  return phrase.is_object() ? phrase[language] : phrase;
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

Result<EntryKey> parse_key(const Definition& entry, const Content& content) {
  const std::string& key = entry.id;
  const std::size_t space = key.find(' ');
  if (space == std::string::npos) {
    return EntryKey{key};
  }
  const std::string first = key.substr(0, space);
  const bool is_pattern = std::ranges::find(kPatternHeads, first) != kPatternHeads.end();
  const std::size_t head_end = is_pattern ? space : key.find(": ");
  EntryKey parsed{key.substr(0, head_end)};
  if (std::ranges::find(kActionHeads, first) != kActionHeads.end()) {
    parsed.head = first + " " + event_id(content, parsed.head.substr(space + 1), entry.where);
  }
  if (head_end != std::string::npos) {
    const Result<Term> pattern = parse_pattern(key.substr(head_end + 1), entry.where);
    if (!pattern) {
      return pattern.errors();
    }
    parsed.patterns = is_pattern ? std::vector{*pattern} : conjuncts(*pattern);
  }
  return parsed;
}

StringTable::StringTable(Content content, Content words, std::string_view language)
    : content_(std::move(content)), words_(std::move(words)), language_(language) {
  for (const Definition* entry : words_.all(Section::texts) | std::views::reverse) {
    add(*entry);
  }
}

void StringTable::add(const Definition& entry) {
  const bool is_fallback = in_language(entry.body, language_).is_null();
  const Json& source = in_language(entry.body, is_fallback ? kEnglish : language_);
  Result<EntryKey> key = parse_key(entry, words_);
  Result<Wording> wording = parse_wording(source);
  if (!key || !wording) {
    return;
  }
  int weight = 0;
  for (const Term& pattern : key->patterns) {
    weight += weight_of(pattern);
  }
  Entry added{std::move(key->patterns), *std::move(wording), is_fallback, weight,
              entry.pack->id == "std"};
  const auto rank = [](const Entry& each) { return std::pair(each.is_fallback, -each.weight); };
  std::vector<Entry>& entries = entries_[key->head];
  const auto place = std::ranges::upper_bound(entries, rank(added), {}, rank);
  entries.insert(place, std::move(added));
}

std::optional<StringTable::Found> StringTable::find(std::string_view head,
                                                    std::span<const Term> facts) const {
  const auto listed = entries_.find(head);
  if (listed == entries_.end()) {
    return std::nullopt;
  }
  for (const Entry& entry : listed->second) {
    if (std::optional<PatternMatch> found = match(entry.patterns, facts, content_)) {
      return Found{&entry.wording, std::move(*found), entry.is_standard};
    }
  }
  return std::nullopt;
}

Phrase StringTable::say(const Wording& wording, const Arguments& arguments) const {
  Phrase phrase{.plural = wording.plural};
  const Lookup lookup = [&](const Piece& piece) { return argument(piece, arguments); };
  for (const auto& [form, pieces] : wording.forms) {
    Filled filled = fill(pieces, lookup);
    if (form == "text") {
      phrase.text = std::move(filled.text);
    } else if (filled.complete) {
      phrase.forms[form] = std::move(filled.text);
    }
  }
  return phrase;
}

Phrase StringTable::say(std::string_view key, const Arguments& arguments) const {
  const std::optional<Found> found = find(key);
  return found ? say(*found->wording, arguments) : Phrase{plain(std::string(key))};
}

std::optional<Phrase> StringTable::argument(const Piece& placeholder,
                                            const Arguments& arguments) const {
  const std::string& name = placeholder.text;
  if (name.starts_with('@')) {
    for (const Section section : kMentionable) {
      if (const Definition* found = words_.find(section, name.substr(1), placeholder.where)) {
        return mention(*found);
      }
    }
    return std::nullopt;
  }
  if (const auto whole = arguments.find(name); whole != arguments.end()) {
    return whole->second;
  }
  const std::size_t dot = name.rfind('.');
  const auto given = arguments.find(name.substr(0, dot));
  if (given == arguments.end()) {
    return std::nullopt;
  }
  Phrase phrase{.text = given->second.text, .plural = given->second.plural};
  const std::string form = name.substr(dot + 1);
  if (const auto own = given->second.forms.find(form); own != given->second.forms.end()) {
    phrase.text = own->second;
    return phrase;
  }
  const std::optional<Found> regular = find("form." + form);
  if (!regular) {
    return std::nullopt;
  }
  const Lookup only_it = [&](const Piece&) { return phrase; };
  phrase.text = fill(regular->wording->forms.at("text"), only_it).text;
  if (regular->wording->forms.contains("stilted")) {
    note_gap({cardtree::to_string(phrase.text), cardtree::to_string(phrase.text), {}});
  }
  return phrase;
}

const Wording* StringTable::translation(std::string_view key, const Definition& definition,
                                        std::string_view move, bool or_english) const {
  std::string head = std::string(key) + " " + std::string(to_string(definition.section)) + " " +
                     definition.full_id;
  if (!move.empty()) {
    head += " " + std::string(move);
  }
  const auto listed = entries_.find(head);
  if (listed == entries_.end() || (listed->second.front().is_fallback && !or_english)) {
    return nullptr;
  }
  return &listed->second.front().wording;
}

const Json& StringTable::written(std::string_view key, const Definition& definition,
                                 std::string_view move) const {
  const auto in = [&](const Definition& holder) -> const Json& {
    return (move.empty() ? holder.body : holder.body["moves"][move])[key];
  };
  const Definition* today = words_.find(definition.section, definition.full_id);
  return in(definition).is_null() && today != nullptr ? in(*today) : in(definition);
}

std::string StringTable::name_of(const Definition& definition, std::string_view move) const {
  const Json& own = written("name", definition, move);
  if (const Wording* wording = translation("name", definition, move, own.is_null())) {
    // Fill no placeholders, so that a name that refers to itself cannot recurse.
    const Lookup nothing = [](const Piece&) { return std::optional<Phrase>(); };
    return cardtree::to_string(fill(wording->forms.at("text"), nothing).text);
  }
  const std::string name = translate(own);
  return name.empty() ? readable(move.empty() ? std::string_view(definition.id) : move) : name;
}

std::string StringTable::name(const Definition& definition) const {
  return name_of(definition, "");
}

std::string StringTable::move_name(const Definition& unit, std::string_view move) const {
  return name_of(unit, move);
}

Phrase StringTable::mention(const Definition& definition) const {
  const Section section = definition.section;
  const bool is_plain = section == Section::zones || section == Section::card_types ||
                        section == Section::variables || section == Section::values;
  Phrase phrase;
  append(phrase.text, is_plain ? Span{.text = name(definition)}
                               : Span{Span::Kind::keyword, name(definition), &definition});
  return phrase;
}

std::optional<Template> StringTable::own_text(const Definition& definition,
                                              std::string_view move) const {
  if (const Wording* wording = translation("text", definition, move, false)) {
    return wording->forms.at("text");
  }
  return own_text(written("text", definition, move));
}

std::optional<Template> StringTable::own_text(const Json& written) const {
  const Json& source = in_language(written, language_);
  if (!source.is_string()) {
    return std::nullopt;
  }
  Result<Template> pieces = parse_template(source);
  return pieces ? std::optional(*std::move(pieces)) : std::nullopt;
}

Location StringTable::own_text_place(const Definition& definition, std::string_view move) const {
  const Wording* wording = translation("text", definition, move, false);
  return wording != nullptr ? wording->where
                            : in_language(written("text", definition, move), language_).where();
}

void StringTable::note_gap(Gap gap) const {
  if (gaps_ != nullptr) {
    gaps_->push_back(std::move(gap));
  }
}

std::string StringTable::translate(const Json& phrase) const {
  for (const std::string_view language : {std::string_view(language_), kEnglish}) {
    if (const Json& words = in_language(phrase, language); !words.is_null()) {
      return words.text();
    }
  }
  return phrase.members().empty() ? "" : phrase.members().front().value.text();
}

}  // namespace cardtree::text
