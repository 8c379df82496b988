#include "core/text/description.hpp"

#include <algorithm>
#include <utility>

#include "core/text/grammar.hpp"

namespace cardtree::text {
namespace {

bool is_card(const Definition& definition) {
  return definition.section == Section::cards || definition.section == Section::relics ||
         definition.section == Section::potions;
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

Scope scope_of(const Subject& subject, const Content& content) {
  const Definition& definition = *subject.definition;
  const bool is_enemy = definition.section == Section::enemies;
  const Term actor = Term::name(is_enemy || !subject.move.empty() ? "itself" : "you");
  Scope scope{.content = &content};
  scope.bind("source", actor);
  scope.bind("owner", actor);
  if (is_enemy) {
    scope.bind("enemies", Term::name("opponents"));
  }
  Term self = is_unit(definition) ? actor : Term::name("self");
  if (definition.section == Section::statuses || definition.section == Section::relics ||
      definition.section == Section::potions) {
    self.definition = &definition;
  }
  if (definition.section == Section::statuses) {
    scope.bind("stacks", Term::name("stacks"));
    scope.stacks = subject.stacks;
  }
  scope.bind("self", self);
  if (is_card(definition)) {
    const std::string& target = definition.body["target"].text();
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
  std::vector<const Definition*> keywords;
  for (const Json* id : one_or_many(subject.definition->body["keywords"])) {
    if (const Definition* found = content.find(Section::keywords, id->text(), id->where())) {
      keywords.push_back(found);
    }
  }
  std::ranges::sort(keywords, {}, &Definition::full_id);
  return keywords;
}

/// Tells one subject.
class Describer {
 public:
  Describer(Narrator& narrator, const Subject& subject)
      : narrator_(narrator),
        book_(narrator.book()),
        subject_(subject),
        definition_(*subject.definition),
        setting_{.scope = scope_of(subject, book_.content())} {}

  /// Without keywords and parts.
  Text body() {
    const Json& defined =
        subject_.move.empty() ? definition_.body : definition_.body["moves"][subject_.move];
    const Json& holder = subject_.written_move != nullptr ? *subject_.written_move : defined;
    Arguments given = bind_parameters();
    if (const Json* most = holder.find("max")) {
      given["max"] = amount_phrase(book_, setting_.scope.read(*most));
    }
    if (const Json* aim = holder.find("target"); aim != nullptr && !subject_.move.empty()) {
      setting_.scope.bind("target", setting_.scope.read(*aim));
    }
    if (is_card(definition_)) {
      terms_of_play();
    }
    Setting acting = setting_;
    acting.body = &holder["effects"];
    add(narrator_.effects(holder["effects"], acting));
    if (subject_.move.empty()) {
      add(narrator_.rules(definition_, setting_));
    }
    if (const Json* cooldown = holder.find("cooldown");
        cooldown != nullptr && is_card(definition_)) {
      add({book_.say("card.cooldown",
                     {{"n", amount_phrase(book_, setting_.scope.read(*cooldown))}})});
    }
    const Text generated = narrator_.sentences(clauses_);
    const std::optional<Template> own = book_.own_text(definition_, subject_.move);
    return own ? narrator_.own_text(*own, setting_.scope, generated, given) : generated;
  }

 private:
  void add(const std::vector<Phrase>& more) {
    clauses_.insert(clauses_.end(), more.begin(), more.end());
  }

  /// An action that is told by itself has "X" for each number.
  Arguments bind_parameters() {
    Arguments shown;
    if (definition_.section != Section::actions) {
      return shown;
    }
    setting_.callers = {&definition_};
    shown["to"] = shown["other"] = value_phrase(book_, Term::name("target"));
    for (const Parameter& parameter : parameters_of(definition_)) {
      const bool is_first_number = parameter.type == "int" && shown.size() == 2;
      const Term term = is_first_number ? Term::name("x") : Term::quoted(parameter.name);
      setting_.scope.bind(parameter.name, term);
      shown[parameter.name] =
          is_first_number ? amount_phrase(book_, term) : value_phrase(book_, term);
    }
    return shown;
  }

  void terms_of_play() {
    for (const std::string key : {"playable", "target_if"}) {
      const Json* written = definition_.body.find(key);
      const Term condition =
          written != nullptr ? setting_.scope.read_condition(*written) : Term::number({1});
      if (!condition.is_number()) {
        add({book_.say("card.playable", {{"if", condition_phrase(book_, condition)}})});
      } else if (condition.value.top == 0 && definition_.section == Section::cards) {
        add({book_.say("card.unplayable")});
      }
    }
    const Json* cost = definition_.body.find("cost");
    if (cost != nullptr && cost->text() != "X" && !setting_.scope.read_amount(*cost).is_number()) {
      add({book_.say("card.cost", {{"cost", value_phrase(book_, setting_.scope.read(*cost))}})});
    }
  }

  Narrator& narrator_;
  const Phrasebook& book_;
  const Subject& subject_;
  const Definition& definition_;
  Setting setting_;
  std::vector<Phrase> clauses_;
};

void add_sentences(Text& text, const Text& more) {
  append(text, plain(text.empty() || more.empty() ? "" : " "));
  append(text, more);
}

}  // namespace

Text describe(Narrator& narrator, const Subject& subject) {
  const Phrasebook& book = narrator.book();
  Text middle = Describer(narrator, subject).body();
  if (!subject.move.empty()) {
    return middle;
  }
  if (subject.copy != nullptr) {
    for (const Definition* part : subject.copy->parts) {
      Narrator of_part(book, narrator.preview());
      add_sentences(middle,
                    Describer(of_part, {.definition = part, .level = subject.level}).body());
    }
  }
  Text text;
  for (const Definition* keyword : keywords_of(subject, book.content())) {
    const Term fact = Term::quoted(keyword->id, keyword);
    const std::string place = subject.definition->section == Section::statuses ? "status" : "card";
    const std::optional<Phrasebook::Found> found =
        book.find("keyword." + place, std::span(&fact, 1));
    const auto is_keyword = [&](const Span& span) { return span.subject == keyword; };
    const bool is_authors =
        book.own_text(*subject.definition).has_value() && std::ranges::any_of(middle, is_keyword);
    if (!found || is_authors) {
      continue;
    }
    const Phrase said = say_found(book, *found, {{"name", book.mention(*keyword)}});
    add_sentences(said.forms.contains("first") ? text : middle, said.text);
  }
  add_sentences(text, middle);
  return text;
}

}  // namespace cardtree::text
