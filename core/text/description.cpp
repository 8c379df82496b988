#include "core/text/description.hpp"

#include <algorithm>
#include <utility>

#include "core/content/upgrades.hpp"
#include "core/text/grammar.hpp"
#include "core/text/secret_clauses.hpp"
#include "core/text/terms_of_play.hpp"

namespace cardtree::text {
namespace {

bool is_card(const Definition& definition) {
  return definition.section == Section::cards || definition.section == Section::relics ||
         definition.section == Section::potions || definition.section == Section::abilities;
}

bool is_unit(const Definition& definition) {
  return definition.section == Section::enemies || definition.section == Section::heroes;
}

Variables own_variables(const Subject& subject) {
  Variables values;
  for (const auto& [name, written, where] : subject.definition->body["vars"].members()) {
    const Json& first = written.is_object() ? written["default"] : written;
    values[name] = static_cast<int>(first.integer().value_or(0));
    if (subject.copy != nullptr) {
      const auto now = subject.copy->variables.find(name);
      values[name] = now == subject.copy->variables.end() ? 0 : now->second;
    }
  }
  return values;
}

/// The definitions that a list written like a deck names.
std::vector<const Definition*> abilities_of(const Definition& unit, const Content& content) {
  std::vector<const Definition*> abilities;
  const auto add = [&](std::string_view id, const Location& where) {
    if (const Definition* found = content.find(Section::abilities, id, where)) {
      abilities.push_back(found);
    }
  };
  for (const Json::Member& entry : unit.body["abilities"].members()) {
    add(entry.key, entry.where);
  }
  for (const Json& entry : unit.body["abilities"].items()) {
    add((entry.is_object() ? entry["id"] : entry).text(), entry.where());
  }
  return abilities;
}

/// A minion's ability speaks of "it", and a hero's of "you".
bool is_ability_of_minion(const Definition& definition, const Content& content) {
  return definition.section == Section::abilities &&
         std::ranges::any_of(content.all(Section::enemies), [&](const Definition* unit) {
           return std::ranges::count(abilities_of(*unit, content), &definition) > 0;
         });
}

/// The unit that a card puts on a tile, if that is all that it does.
const Definition* unit_posted_by(const Definition& card, const Content& content) {
  const std::vector<Json>& effects = card.body["effects"].items();
  if (!is_card(card) || effects.size() != 1 || effects[0].find("tile") == nullptr) {
    return nullptr;
  }
  const Json& id = effects[0]["summon"];
  const Definition* enemy = content.find(Section::enemies, id.text(), id.where());
  return enemy != nullptr ? enemy : content.find(Section::heroes, id.text(), id.where());
}

Scope scope_of(const Subject& subject, const Content& content) {
  const Definition& definition = *subject.definition;
  const bool is_enemy = definition.section == Section::enemies;
  const Term actor = Term::name(
      is_enemy || !subject.move.empty() || is_ability_of_minion(definition, content) ? "itself"
                                                                                     : "you");
  Scope scope{.content = &content};
  scope.bind("source", actor);
  scope.bind("owner", actor);
  scope.bind("commander", Term::name("you"));
  // A minion may fight for the reader, to whom "opponents" would be unclear.
  if (is_enemy &&
      std::ranges::count(definition.body["keywords"].items(), "minion", &Json::text) == 0) {
    scope.bind("enemies", Term::name("opponents"));
  }
  Term self = is_unit(definition) ? actor : Term::name("self");
  if (definition.section == Section::statuses || definition.section == Section::relics ||
      definition.section == Section::potions || definition.section == Section::abilities) {
    self.definition = &definition;
  }
  if (definition.section == Section::statuses) {
    scope.bind("stacks", Term::name("stacks"));
    scope.stacks = subject.stacks;
  }
  scope.bind("self", self);
  if (is_card(definition)) {
    const std::string& target = key_at_level(definition, "target", subject.level).text();
    scope.bind("target", Term::name(target.empty() || target == "none" ? "none" : "target"));
    scope.bind("level", Term::number({subject.level}));
    scope.own = own_variables(subject);
  }
  return scope;
}

std::vector<const Definition*> keywords_of(const Subject& subject, const Content& content) {
  if (subject.copy != nullptr) {
    return subject.copy->keywords;
  }
  return keywords_at_level(content, *subject.definition, subject.level);
}

/// Writes the text of one subject.
class Describer {
 public:
  Describer(ClauseWriter& clause_writer, const Subject& subject)
      : clause_writer_(clause_writer),
        strings_(clause_writer.strings()),
        subject_(subject),
        definition_(*subject.definition),
        context_{.scope = scope_of(subject, strings_.content())} {}

  /// The text without the subject's keywords and joined parts.
  Text body() {
    const Json& defined =
        subject_.move.empty() ? definition_.body : definition_.body["moves"][subject_.move];
    const Json& holder = subject_.written_move != nullptr ? *subject_.written_move : defined;
    Arguments given = bind_parameters();
    if (const Json* most = holder.find("max")) {
      given["max"] = amount_phrase(strings_, context_.scope.read(*most));
    }
    if (const Json* aim = holder.find("target"); aim != nullptr && !subject_.move.empty()) {
      context_.scope.bind("target", context_.scope.read(*aim));
    }
    if (subject_.move.empty()) {
      add(secret_clauses(strings_, definition_));
    }
    if (is_card(definition_)) {
      terms_of_play();
    }
    EffectContext acting = context_;
    acting.body = &holder["effects"];
    acting.is_face_down = holder["face_down"].boolean().value_or(false);
    add(clause_writer_.effects(holder["effects"], acting));
    if (subject_.move.empty()) {
      add(clause_writer_.rules(definition_, context_));
    }
    if (const Json* cooldown = holder.find("cooldown");
        cooldown != nullptr && is_card(definition_)) {
      add({strings_.say("card.cooldown",
                        {{"n", amount_phrase(strings_, context_.scope.read(*cooldown))}})});
    }
    if (is_card(definition_)) {
      add(cost_clauses(strings_, holder, context_.scope));
    }
    if (holder["instances"].boolean().value_or(false)) {
      add({strings_.say("status.instances")});
    }
    const Text generated = sentences();
    std::optional<Template> own = subject_.written_move != nullptr
                                      ? strings_.own_text(holder["text"])
                                      : strings_.own_text(definition_, subject_.move);
    if (subject_.own_text != nullptr) {
      own = *subject_.own_text;
    }
    return own ? clause_writer_.own_text(*own, context_.scope, generated, given) : generated;
  }

 private:
  /// A sentence for each clause. One that lacks a word in this language is wholly English.
  [[nodiscard]] Text sentences() const {
    Text text = clause_writer_.sentences(clauses_);
    if (!has_untranslated(text)) {
      return text;
    }
    ClauseWriter english(strings_.english(), clause_writer_.preview());
    Describer twin(english, subject_);
    twin.body();
    if (twin.clauses_.size() != clauses_.size()) {
      return text;
    }
    text.clear();
    for (std::size_t place = 0; place < clauses_.size(); ++place) {
      const Text own = clause_writer_.sentence(clauses_[place], place == 0);
      append(text,
             has_untranslated(own) ? english.sentence(twin.clauses_[place], place == 0) : own);
    }
    return text;
  }

  void add(const std::vector<Phrase>& more) {
    clauses_.insert(clauses_.end(), more.begin(), more.end());
  }

  /// An action that is described outside any card shows "X" for each number.
  Arguments bind_parameters() {
    Arguments shown;
    if (definition_.section != Section::actions) {
      return shown;
    }
    context_.callers = {&definition_};
    shown["to"] = shown["other"] = value_phrase(strings_, Term::name("target"));
    for (const Parameter& parameter : parameters_of(definition_)) {
      const bool is_first_number = parameter.type == "int" && shown.size() == 2;
      const Term term = is_first_number ? Term::name("x") : Term::quoted(parameter.name);
      context_.scope.bind(parameter.name, term);
      shown[parameter.name] =
          is_first_number ? amount_phrase(strings_, term) : value_phrase(strings_, term);
    }
    return shown;
  }

  void terms_of_play() {
    for (const std::string key : {"playable", "target_if"}) {
      const Json* written = definition_.body.find(key);
      const Term condition =
          written != nullptr ? context_.scope.read_condition(*written) : Term::number({1});
      if (!condition.is_number()) {
        add({strings_.say(
            definition_.section == Section::cards || definition_.section == Section::potions
                ? "card.playable"
                : "card.usable",
            {{"if", condition_phrase(strings_, condition)}})});
      } else if (condition.value.numerator == 0 && definition_.section == Section::cards) {
        add({strings_.say("card.unplayable")});
      }
    }
    const Json* cost = definition_.body.find("cost");
    if (cost != nullptr && cost->text() != "X" && !context_.scope.read_amount(*cost).is_number()) {
      add({strings_.say("card.cost",
                        {{"cost", value_phrase(strings_, context_.scope.read(*cost))}})});
    }
    if (const auto picks = targets_clause(strings_, definition_.body, context_.scope)) {
      add({*picks});
    }
  }

  ClauseWriter& clause_writer_;
  const StringTable& strings_;
  const Subject& subject_;
  const Definition& definition_;
  EffectContext context_;
  std::vector<Phrase> clauses_;
};

void add_sentences(const StringTable& strings, Text& text, const Text& more) {
  append(text, text.empty() || more.empty() ? Text{} : strings.space());
  append(text, more);
}

/// What a card says of the unit that it posts: its keywords, rules and moves, and those of its
/// abilities that have a cost. The free ones are its ordinary orders.
Text posted_unit_text(const StringTable& strings, const Definition& unit) {
  const Content& content = strings.content();
  Text text;
  const auto add_part = [&](const Subject& part) {
    ClauseWriter writer(strings);
    add_sentences(strings, text, Describer(writer, part).body());
  };
  ClauseWriter plain_writer(strings);
  for (const Definition* keyword : keywords_of({.definition = &unit}, content)) {
    if (keyword->full_id != "std:minion" && !keyword->body["hidden"].boolean().value_or(false)) {
      add_sentences(strings, text, plain_writer.sentences(std::array{strings.mention(*keyword)}));
    }
  }
  const Scope scope = scope_of({.definition = &unit}, content);
  for (const Json::Member& entry : unit.body["statuses"].members()) {
    if (const Definition* status = content.find(Section::statuses, entry.key, entry.where)) {
      const Phrase stacks =
          strings.say("variable.amount", {{"n", amount_phrase(strings, scope.read(entry.value))},
                                          {"name", strings.mention(*status)}});
      add_sentences(strings, text, plain_writer.sentences(std::array{stacks}));
    }
  }
  add_part({.definition = &unit});
  for (const Json::Member& move : unit.body["moves"].members()) {
    ClauseWriter writer(strings);
    const Text said = Describer(writer, {.definition = &unit, .move = move.key}).body();
    add_sentences(
        strings, text,
        strings.say("card.move", {{"name", strings.noun(unit, move.key)}, {"text", {said}}}).text);
  }
  for (const Definition* ability : abilities_of(unit, content)) {
    if (const Json* cost = ability->body.find("cost")) {
      ClauseWriter writer(strings);
      add_sentences(
          strings, text,
          strings
              .say("card.ability", {{"name", strings.mention(*ability)},
                                    {"cost", value_phrase(strings, scope.read(*cost))},
                                    {"text", {Describer(writer, {.definition = ability}).body()}}})
              .text);
    }
  }
  return text;
}

}  // namespace

std::optional<int> printed_cost(const Content& content, const Subject& subject) {
  const Json* written = subject.definition->body.find("cost");
  const Term cost =
      written != nullptr ? scope_of(subject, content).read_amount(*written) : Term::number({});
  if (!cost.is_number()) {
    return std::nullopt;
  }
  return static_cast<int>(std::max<std::int64_t>(0, floor(cost.value)));
}

Text describe(ClauseWriter& clause_writer, const Subject& subject) {
  const StringTable& strings = clause_writer.strings();
  Text middle = Describer(clause_writer, subject).body();
  if (!subject.move.empty()) {
    return middle;
  }
  if (const Definition* unit = unit_posted_by(*subject.definition, strings.content());
      unit != nullptr && !strings.own_text(*subject.definition)) {
    add_sentences(strings, middle, posted_unit_text(strings, *unit));
  }
  if (subject.copy != nullptr) {
    for (const Definition* part : subject.copy->parts) {
      ClauseWriter of_part(strings, clause_writer.preview());
      add_sentences(strings, middle,
                    Describer(of_part, {.definition = part, .level = subject.level}).body());
    }
  }
  Text text;
  for (const Definition* keyword : keywords_of(subject, strings.content())) {
    if (keyword->body["hidden"].boolean().value_or(false)) {
      continue;
    }
    const Term fact = Term::quoted(keyword->id, keyword);
    const std::string place = subject.definition->section == Section::statuses ? "status" : "card";
    const std::optional<StringTable::Found> found =
        strings.find("keyword." + place, std::span(&fact, 1));
    const auto is_keyword = [&](const Span& span) { return span.subject == keyword; };
    const bool is_authors = strings.own_text(*subject.definition).has_value() &&
                            std::ranges::any_of(middle, is_keyword);
    if (!found || is_authors) {
      continue;
    }
    Phrase said = say_found(strings, *found, {{"name", strings.mention(*keyword)}});
    if (has_untranslated(said.text)) {
      const StringTable& english = strings.english();
      said =
          say_found(english, english.find("keyword." + place, std::span(&fact, 1)).value_or(*found),
                    {{"name", english.mention(*keyword)}});
    }
    add_sentences(strings, said.forms.contains("first") ? text : middle, said.text);
  }
  add_sentences(strings, text, middle);
  return text;
}

}  // namespace cardtree::text
