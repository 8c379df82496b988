#include <set>
#include <utility>

#include "cardtree/text.hpp"
#include "core/text/description.hpp"
#include "core/text/grammar.hpp"
#include "core/text/intent.hpp"
#include "core/text/log.hpp"

namespace cardtree {

struct Writer::Data {
  text::StringTable strings;

  [[nodiscard]] Text describe(const text::Subject& subject, const Preview* preview) const {
    text::ClauseWriter clause_writer(strings, preview);
    return subject.definition == nullptr ? Text{} : text::describe(clause_writer, subject);
  }
};

std::string to_string(const Text& text) {
  std::string words;
  for (const Span& span : text) {
    words += span.text;
  }
  return words;
}

Writer::Writer(const Content& content, std::string_view language)
    : Writer(content, content, language) {}

Writer::Writer(const Content& content, const Content& words, std::string_view language)
    : data_(std::make_shared<Data>(Data{{content, words, language}})) {}

const std::string& Writer::language() const { return data_->strings.language(); }

std::string Writer::name(const Definition& definition) const {
  return data_->strings.name(definition);
}

std::string Writer::name(const Snapshot::Card& card) const {
  return text::card_name(data_->strings, card);
}

std::string Writer::name(const Snapshot& snapshot, UnitId unit) const {
  return text::unit_name(data_->strings, snapshot, unit);
}

Text Writer::describe(const Definition& definition, int level) const {
  return data_->describe({.definition = &definition, .level = level}, nullptr);
}

Text Writer::describe(const Snapshot::Card& card) const {
  return data_->describe({.definition = card.definition, .level = card.level, .copy = &card},
                         nullptr);
}

Text Writer::describe(const Snapshot::Status& status) const {
  return data_->describe({.definition = status.definition, .stacks = status.stacks}, nullptr);
}

Text Writer::describe(const Battle& battle, CardId card, std::optional<UnitId> target) const {
  const Snapshot snapshot = battle.snapshot();
  const Snapshot::Card* copy = snapshot.card(card);
  if (copy == nullptr) {
    return {};
  }
  const Preview preview = battle.preview(card, target);
  return data_->describe({.definition = copy->definition, .level = copy->level, .copy = copy},
                         &preview);
}

Text Writer::describe(const Choice::Option& option) const {
  if (option.branch == nullptr) {
    return text::plain(option.definition != nullptr ? name(*option.definition) : option.label);
  }
  return text::plain(phrase((*option.branch)["label"]));
}

std::string Writer::prompt(const Choice& choice) const {
  if (!choice.prompt.is_null()) {
    return phrase(choice.prompt);
  }
  const char* range = choice.min == 0 ? "prompt.at_most" : "prompt.between";
  return ui(choice.min == choice.max ? "prompt.exactly" : range,
            {{"min", std::to_string(choice.min)}, {"max", std::to_string(choice.max)}});
}

Intent Writer::intent(const Battle& battle, UnitId unit) const {
  const Snapshot snapshot = battle.snapshot();
  const Snapshot::Unit* actor = snapshot.unit(unit);
  if (actor == nullptr || actor->intent.empty() || actor->hp <= 0 || actor->gone) {
    return {};
  }
  const Preview preview = battle.preview_intent(unit);
  const Definition nameless{.section = Section::enemies};
  const Json& listed = battle.encounter().setup()[unit.side == Side::hero ? "heroes" : "enemies"];
  const bool is_listed = unit.index < listed.items().size();
  return text::intent_of(
      data_->strings,
      {.definition = actor->definition != nullptr ? actor->definition : &nameless,
       .move = actor->intent,
       .written_move =
           is_listed ? listed.items()[unit.index]["moves"].find(actor->intent) : nullptr},
      &preview);
}

Intent Writer::intent(const Definition& unit, std::string_view move) const {
  return text::intent_of(data_->strings, {.definition = &unit, .move = std::string(move)}, nullptr);
}

Text Writer::log_line(const ActionTree& tree, NodeIndex node, const Snapshot& after) const {
  return text::log_line(data_->strings, tree, node, after);
}

std::string Writer::ui(std::string_view key, const std::vector<TextArgument>& arguments) const {
  text::Arguments values;
  for (const TextArgument& argument : arguments) {
    values[std::string(argument.name)] = {text::plain(argument.value), argument.value != "1"};
  }
  return to_string(data_->strings.say(key, values).text);
}

std::string Writer::phrase(const Json& phrase) const { return data_->strings.translate(phrase); }

std::vector<std::string> languages(const Content& content) {
  std::set<std::string> codes{std::string(text::kEnglish)};
  for (const Definition* entry : content.all(Section::texts)) {
    if (entry->id == "language.name") {
      for (const Json::Member& language : entry->body.members()) {
        codes.insert(language.key);
      }
    }
  }
  return {codes.begin(), codes.end()};
}

}  // namespace cardtree
