#include <set>
#include <utility>

#include "cardtree/text.hpp"
#include "core/battle/match.hpp"
#include "core/text/description.hpp"
#include "core/text/grammar.hpp"
#include "core/text/intent.hpp"
#include "core/text/log.hpp"
#include "core/text/prompt.hpp"

namespace cardtree {

struct Writer::Data {
  text::StringTable strings;

  [[nodiscard]] Text describe(const text::Subject& subject, const Preview* preview) const {
    text::ClauseWriter clause_writer(strings, preview);
    return subject.definition == nullptr ? Text{} : text::describe(clause_writer, subject);
  }

  [[nodiscard]] Intent intent(const rules::Match& match, rules::Unit unit, std::string_view move,
                              const Preview* preview) const {
    // A preview points into the very entry that was compiled.
    const rules::UnitDef& def = match.program().units[match.state().unit(unit, rules::kUnitDef)];
    const Definition nameless{.section = Section::enemies};
    return text::intent_of(
        strings,
        {.definition = def.definition != nullptr ? def.definition : &nameless,
         .move = std::string{move},
         .written_move = def.entry != nullptr ? (*def.entry)["moves"].find(move) : nullptr},
        preview);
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
  return choice.prompt.is_null() ? text::prompt_for(data_->strings, choice) : phrase(choice.prompt);
}

Intent Writer::intent(const Battle& battle, UnitId unit) const {
  const rules::Match& match = battle.match();
  const rules::Unit actor = match.state().find(unit);
  const std::string_view planned =
      match.program().move_names[match.state().unit(actor, rules::kIntent)].text;
  if (planned.empty() || !match.state().standing(actor)) {
    return {};
  }
  const Preview preview = battle.preview_intent(unit);
  if (!preview.move.empty()) {
    return data_->intent(match, actor, preview.move, &preview);
  }
  if (battle.outcome() != Outcome::ongoing) {
    return intent(battle, unit, planned);
  }
  return {.kinds = {Intent::Kind::other},
          .name = intent(battle, unit, planned).name,
          .text = data_->strings.say("intent.prevented").text};
}

Intent Writer::intent(const Battle& battle, UnitId unit, std::string_view move) const {
  return data_->intent(battle.match(), battle.match().state().find(unit), move, nullptr);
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
