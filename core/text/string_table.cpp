#include "core/text/string_table.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/text/grammar.hpp"
#include "core/text/messages.hpp"

namespace cardtree::text {

StringTable::StringTable(Content content, Content words, std::string_view language)
    : content_(std::move(content)),
      words_(std::move(words)),
      language_(words_, language),
      english_(std::make_shared<English>()) {
  // Of two entries that are as specific, the one that is added first is used.
  add("language.name", {}, language_.name(), {});
  add("language.direction", {}, language_.is_right_to_left() ? "rtl" : "ltr", {});
  for (const Pack* pack : words_.packs() | std::views::reverse) {
    for (const Language::File& each : language_.files()) {
      for (const PoMessage& message : each.file->parsed().messages | std::views::reverse) {
        if (each.pack == pack) {
          add(message, *pack);
        }
      }
    }
    for (const Definition* entry : words_.all(Section::texts) | std::views::reverse) {
      if (entry->pack->id == pack->id) {
        add(*entry);
      }
    }
  }
}

void StringTable::add(const Definition& entry) {
  const bool is_fallback = !speaks(entry.body);
  const Json& source =
      is_fallback && entry.body.is_object() ? entry.body[kEnglish] : language_.pick(entry.body);
  add(entry.id, entry.where, source,
      {.is_fallback = is_fallback, .is_standard = entry.pack->id == "std"});
}

void StringTable::add(const PoMessage& message, const Pack& pack) {
  if (!message.is_done() || !is_current(words_, message) ||
      !check_message(words_, language_, message).empty()) {
    return;
  }
  const std::optional<PhraseKey> phrase = PhraseKey::parse(message.context);
  if (phrase) {
    phrases_.emplace(without_margins(message.source), &message);
  }
  if (!phrase || phrase->is_entry()) {
    const std::vector<const Definition*> english = entries_with_key(words_, message.context);
    const Pack& author = english.empty() ? pack : *english.front()->pack;
    add(message.context, message.where, wording_of(message.translation, message.where),
        {.is_standard = author.id == "std"});
  }
}

void StringTable::add(const std::string& key, const Location& where, const Json& source,
                      Entry added) {
  Result<EntryKey> parsed = parse_key(key, where, words_);
  Result<Wording> wording = parse_wording(source);
  if (!parsed || !wording) {
    return;
  }
  added.patterns = std::move(parsed->patterns);
  added.wording = *std::move(wording);
  added.wording.key = key;
  for (const Term& pattern : added.patterns) {
    added.weight += weight_of(pattern);
  }
  for (auto& [form, pieces] : added.wording.forms) {
    if (added.is_fallback) {
      mark_untranslated(pieces);
    }
  }
  const auto rank = [](const Entry& each) { return std::pair(each.is_fallback, -each.weight); };
  std::vector<Entry>& entries = entries_[parsed->head];
  const auto place = std::ranges::upper_bound(entries, rank(added), {}, rank);
  entries.insert(place, std::move(added));
}

const StringTable& StringTable::english() const {
  std::call_once(english_->is_made, [this] {
    english_->table = std::make_unique<StringTable>(content_, words_, kEnglish);
  });
  return *english_->table;
}

bool StringTable::speaks(const Json& phrase) const {
  return phrase.is_object() ? !language_.pick(phrase).is_null() : !language_.is_added();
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
  note_use(wording.key, phrase.text);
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
    const Mention found = mentioned_by(placeholder, words_);
    return found.definition != nullptr ? in_forms(mention(*found.definition), found.forms)
                                       : std::nullopt;
  }
  // An argument's own name may hold a dot, as "apply.stacks" does.
  for (std::size_t end = name.size(); end != std::string::npos && end > 0;
       end = name.rfind('.', end - 1)) {
    if (const auto given = arguments.find(name.substr(0, end)); given != arguments.end()) {
      return in_forms(given->second, std::string_view{name}.substr(end));
    }
  }
  return std::nullopt;
}

std::optional<Phrase> StringTable::in_forms(Phrase phrase, std::string_view forms) const {
  if (forms.empty()) {
    phrase.agreement = language_.agreement_of(phrase);
    return phrase;
  }
  const std::size_t end = std::min(forms.find('.', 1), forms.size());
  std::optional<Phrase> next = in_form(phrase, std::string{forms.substr(1, end - 1)});
  return next ? in_forms(*std::move(next), forms.substr(end)) : std::nullopt;
}

std::optional<Phrase> StringTable::in_form(const Phrase& phrase, const std::string& form) const {
  Phrase result{.text = phrase.text, .plural = phrase.plural};
  // "one.gen" is the form "gen" of the form "one". A form has its noun's gender unless it says.
  for (const auto& [name, words] : phrase.forms) {
    if (name.starts_with(form + '.')) {
      result.forms[name.substr(form.size() + 1)] = words;
    } else if (name == "gender") {
      result.forms.insert({name, words});
    }
  }
  if (const auto own = phrase.forms.find(form); own != phrase.forms.end()) {
    result.text = own->second;
    return result;
  }
  const std::optional<Found> regular = find("form." + form);
  if (!regular) {
    if (form == "gender") {
      return Phrase{};
    }
    return language_.has_case(form) ? std::optional{result} : std::nullopt;
  }
  const Lookup only_it = [&](const Piece&) { return in_forms(result, ""); };
  result.text = fill(regular->wording->forms.at("text"), only_it).text;
  if (regular->wording->forms.contains("stilted")) {
    note_gap({cardtree::to_string(result.text), cardtree::to_string(result.text), {}});
  }
  return result;
}

Text StringTable::space() const {
  const std::optional<Found> found = find("sentence.space");
  return found ? say(*found->wording, {}).text : plain(" ");
}

void StringTable::note_use(std::string key, const Text& words) const {
  if (uses_ != nullptr) {
    uses_->push_back({std::move(key), cardtree::to_string(words)});
  }
}

void StringTable::note_gap(Gap gap) const {
  if (gaps_ != nullptr) {
    gaps_->push_back(std::move(gap));
  }
}

}  // namespace cardtree::text
