#include <map>
#include <mutex>
#include <utility>

#include "cardtree/text.hpp"
#include "core/battle/match.hpp"
#include "core/content/data.hpp"
#include "core/text/description.hpp"
#include "core/text/grammar.hpp"
#include "core/text/intent.hpp"
#include "core/text/log.hpp"
#include "core/text/messages.hpp"
#include "core/text/prompt.hpp"

namespace cardtree {

namespace {

/// The `label` of a branch with this English, anywhere in the JSON; null if there is none.
const Json* find_label(const Json& json, const std::string& english) {
  if (const Json* own = json.find("label"); own != nullptr && text::source_words(*own) == english) {
    return own;
  }
  for (const Json& item : json.items()) {
    if (const Json* found = find_label(item, english)) {
      return found;
    }
  }
  for (const Json::Member& member : json.members()) {
    if (const Json* found = find_label(member.value, english)) {
      return found;
    }
  }
  return nullptr;
}

}  // namespace

struct Writer::Data {
  Data(const Content& content, const Content& words, std::string_view language)
      : strings(content, words, language) {}

  text::StringTable strings;

  /// What `write` makes of this language's table. If that lacks any of the words, it is what it
  /// makes of the English one, so that no sentence mixes the two.
  template <typename Write>
  [[nodiscard]] Text unmixed(const Write& write) const {
    Text text = write(strings);
    return text::has_untranslated(text) ? write(strings.english()) : text;
  }

  [[nodiscard]] Text describe(const text::Subject& subject, const Preview* preview) const {
    return unmixed([&](const text::StringTable& table) {
      text::ClauseWriter clause_writer(table, preview);
      return subject.definition == nullptr ? Text{} : text::describe(clause_writer, subject);
    });
  }

  [[nodiscard]] Intent intent(const text::Subject& move, const Preview* preview) const {
    Intent intent = text::intent_of(strings, move, preview);
    if (text::has_untranslated(intent.text)) {
      intent.text = text::intent_of(strings.english(), move, preview).text;
    }
    return intent;
  }

  [[nodiscard]] Intent intent(const rules::Match& match, rules::Unit unit, std::string_view move,
                              const Preview* preview) const {
    // A preview points into the very entry that was compiled.
    const rules::UnitDef& def = match.program().units[match.state().unit(unit, rules::kUnitDef)];
    const Definition nameless{.section = Section::enemies};
    return intent(
        {.definition = def.definition != nullptr ? def.definition : &nameless,
         .move = std::string{move},
         .written_move = def.entry != nullptr ? (*def.entry)["moves"].find(move) : nullptr},
        preview);
  }

  /// An argument of an interface string. If it is a name in this language, as "Rat 2" is, it gets
  /// that name's grammar, in the table's language.
  [[nodiscard]] text::Phrase argument(const text::StringTable& table,
                                      const std::string& value) const {
    std::call_once(has_names_, [this] { list_names(); });
    const std::size_t end = value.find_last_not_of(" +0123456789") + 1;
    const auto named = names_.find(value.substr(0, end));
    if (named == names_.end()) {
      return {text::plain(value), value != "1"};
    }
    return text::with_suffix(table.noun(*named->second), text::plain(value.substr(end)));
  }

 private:
  void list_names() const {
    for (const Section section : kRulesSections) {
      for (const Definition* definition : strings.words().all(section)) {
        if (strings.language() != text::kEnglish && section != Section::actions) {
          names_.emplace(strings.name(*definition), definition);
        }
      }
    }
  }

  mutable std::once_flag has_names_;
  mutable std::map<std::string, const Definition*> names_;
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
    : data_(std::make_shared<Data>(content, words, language)) {}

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
  return describe(battle, {.kind = Command::Kind::play, .copy = card, .target = target});
}

Text Writer::describe(const Battle& battle, const Command& play) const {
  const Snapshot snapshot = battle.snapshot();
  const Snapshot::Card* copy = play.copy ? snapshot.card(*play.copy) : nullptr;
  if (copy == nullptr) {
    return {};
  }
  const Preview preview = battle.preview(play);
  return data_->describe({.definition = copy->definition, .level = copy->level, .copy = copy},
                         &preview);
}

Text Writer::describe(const Choice::Option& option) const {
  if (option.branch != nullptr) {
    return text::plain(phrase((*option.branch)["label"]));
  }
  if (option.definition != nullptr || option.unit) {
    return text::plain(option.definition != nullptr ? name(*option.definition) : option.label);
  }
  // A server sends only a branch's English label.
  for (const Section section : kRulesSections) {
    for (const Definition* definition : data_->strings.words().all(section)) {
      if (const Json* label = find_label(definition->body, option.label)) {
        return text::plain(phrase(*label));
      }
    }
  }
  return text::plain(option.label);
}

std::string Writer::prompt(const Choice& choice) const {
  if (!choice.prompt.is_null()) {
    return phrase(choice.prompt);
  }
  return to_string(
      data_->unmixed([&](const text::StringTable& table) { return prompt_for(table, choice); }));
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
          .text = text::plain(ui("intent.prevented"))};
}

Intent Writer::intent(const Battle& battle, UnitId unit, std::string_view move) const {
  return data_->intent(battle.match(), battle.match().state().find(unit), move, nullptr);
}

Intent Writer::intent(const Definition& unit, std::string_view move) const {
  return data_->intent({.definition = &unit, .move = std::string(move)}, nullptr);
}

Text Writer::log_line(const ActionTree& tree, NodeIndex node, const Snapshot& after) const {
  return data_->unmixed(
      [&](const text::StringTable& table) { return text::log_line(table, tree, node, after); });
}

std::string Writer::ui(std::string_view key, const std::vector<TextArgument>& arguments) const {
  return to_string(data_->unmixed([&](const text::StringTable& table) {
    text::Arguments values;
    for (const TextArgument& argument : arguments) {
      values[std::string(argument.name)] = data_->argument(table, argument.value);
    }
    return table.say(key, values).text;
  }));
}

std::string Writer::phrase(const Json& phrase) const { return data_->strings.translate(phrase); }

}  // namespace cardtree
