// The part of the string table that gives what authors write in definitions: names, texts and
// other phrases.
#include <algorithm>
#include <utility>

#include "cardtree/snapshot.hpp"
#include "core/text/grammar.hpp"
#include "core/text/messages.hpp"
#include "core/text/string_table.hpp"

namespace cardtree::text {
namespace {

/// Fills no placeholders, so that a name that refers to itself cannot recurse.
Phrase noun_of(const Wording& wording) {
  const Lookup nothing = [](const Piece&) { return std::optional<Phrase>(); };
  Phrase phrase{.plural = wording.plural};
  for (const auto& [form, pieces] : wording.forms) {
    (form == "text" ? phrase.text : phrase.forms[form]) = fill(pieces, nothing).text;
  }
  return phrase;
}

bool lies_within(const Location& inner, const Location& outer) {
  return inner.file && outer.file && inner.file->name() == outer.file->name() &&
         inner.offset >= outer.offset && inner.offset < outer.offset + outer.length;
}

}  // namespace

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

const PoMessage* StringTable::message_for(const Json& phrase) const {
  const auto [first, end] = phrases_.equal_range(without_margins(source_words(phrase)));
  // The same English may be translated in two ways. The definition that holds it tells which.
  const PoMessage* best = nullptr;
  int best_fit = -1;
  for (auto each = first; each != end; ++each) {
    const PhraseKey key = PhraseKey::parse(each->second->context).value_or(PhraseKey{});
    const Definition* holder = key.section ? words_.find(*key.section, key.id) : nullptr;
    int fit = key.is_entry() ? 0 : 1;
    if (holder != nullptr && lies_within(phrase.where(), holder->body.where())) {
      fit = lies_within(phrase.where(), holder->body[key.path].where()) ? 4 : fit + 2;
    }
    if (fit > best_fit) {
      best = each->second;
      best_fit = fit;
    }
  }
  // Another definition's translation does not take the place of the phrase's own.
  return best_fit < 2 && phrase.is_object() && speaks(phrase) ? nullptr : best;
}

Phrase StringTable::noun(const Json& name) const {
  if (const PoMessage* message = message_for(name)) {
    const Result<Wording> wording = parse_wording(wording_of(message->translation, {}));
    return wording ? noun_of(*wording) : Phrase{plain(message->translation)};
  }
  const bool is_ours = speaks(name) || language() == kEnglish;
  return {is_ours ? plain(translate(name)) : untranslated(translate(name))};
}

Phrase StringTable::noun(const Definition& definition, std::string_view move) const {
  if (&definition == &hidden_card()) {
    return say("secret.card");
  }
  const Json& own = written("name", definition, move);
  Phrase phrase;
  if (const Wording* wording = translation("name", definition, move, own.is_null())) {
    phrase = noun_of(*wording);
  } else {
    std::string words =
        language_.pick(own).is_null() ? source_words(own) : language_.pick(own).text();
    if (words.empty()) {
      words = readable(move.empty() ? std::string_view(definition.id) : move);
    }
    const bool is_ours = speaks(own) || language() == kEnglish;
    phrase.text = is_ours ? plain(std::move(words)) : untranslated(std::move(words));
  }
  if (uses_ != nullptr) {
    note_use(PhraseKey{"name", definition.section, definition.full_id, std::string{move}}.context(),
             phrase.text);
  }
  return phrase;
}

Phrase StringTable::word(const std::string& id) const {
  for (const Section section : {Section::enemies, Section::heroes}) {
    for (const Definition* unit : words_.all(section)) {
      if (language() != kEnglish && unit->body["moves"].find(id) != nullptr) {
        return noun(*unit, id);
      }
    }
  }
  if (!language_.is_added()) {
    note_use("property." + id, plain(readable(id)));
    return {plain(readable(id))};
  }
  return find("property." + id) ? say("property." + id) : Phrase{untranslated(readable(id))};
}

std::string StringTable::name(const Definition& definition) const {
  return cardtree::to_string(noun(definition).text);
}

std::string StringTable::move_name(const Definition& unit, std::string_view move) const {
  return cardtree::to_string(noun(unit, move).text);
}

Phrase StringTable::mention(const Definition& definition) const {
  const Section section = definition.section;
  const bool is_plain = section == Section::zones || section == Section::card_types ||
                        section == Section::variables || section == Section::values;
  Phrase phrase = noun(definition);
  return is_plain ? phrase : marked_as(std::move(phrase), &definition);
}

std::optional<Template> StringTable::own_text(const Definition& definition,
                                              std::string_view move) const {
  if (const Wording* wording = translation("text", definition, move, false)) {
    return wording->forms.at("text");
  }
  return written_template(written("text", definition, move));
}

std::optional<Template> StringTable::own_text(const Json& written) const {
  if (const PoMessage* message = message_for(written)) {
    Result<Template> pieces = parse_template(wording_of(message->translation, {})["text"]);
    if (pieces) {
      return *std::move(pieces);
    }
  }
  return written_template(written);
}

std::optional<Template> StringTable::written_template(const Json& written) const {
  const Json& source = language_.pick(written);
  Result<Template> pieces = parse_template(source);
  if (!source.is_string() || !pieces) {
    return std::nullopt;
  }
  if (!speaks(written)) {
    mark_untranslated(*pieces);
  }
  return *std::move(pieces);
}

Location StringTable::own_text_place(const Definition& definition, std::string_view move) const {
  const Wording* wording = translation("text", definition, move, false);
  return wording != nullptr ? wording->where
                            : language_.pick(written("text", definition, move)).where();
}

std::string StringTable::translate(const Json& phrase) const {
  if (const PoMessage* message = message_for(phrase)) {
    return wording_of(message->translation, {})["text"].text();
  }
  const Json& own = language_.pick(phrase);
  return own.is_null() ? source_words(phrase) : own.text();
}

}  // namespace cardtree::text
