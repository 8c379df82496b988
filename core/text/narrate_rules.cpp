#include <algorithm>
#include <array>
#include <utility>

#include "core/text/grammar.hpp"
#include "core/text/narrator.hpp"

namespace cardtree::text {
namespace {

/// What a rule listens to, and the part of its condition that those words leave unsaid.
struct Heard {
  Phrase phrase{};
  std::vector<Term> rest{};
};

/// The form of a `quantity` entry that suits a modifier, and its operand.
struct Adjustment {
  std::string form{};
  Phrase by{};
};

constexpr std::array<std::string_view, 5> kOperations{"add", "multiply", "set", "at_least",
                                                      "at_most"};

Scope with_event(Scope scope, const Json& action) {
  const std::string& id = action.text();
  Term name = Term::quoted(id);
  name.where = action.where();
  scope.bind("event", Term::call("event", {name}));
  scope.bind("target", Term::name("none"));
  return scope;
}

Phrase action_name(const Phrasebook& book, const Json& action) {
  for (const Section section : {Section::actions, Section::values}) {
    if (const Definition* found = book.content().find(section, action.text(), action.where())) {
      return book.mention(*found);
    }
  }
  return {plain(readable(action.text()))};
}

/// None if the condition can never hold.
std::optional<std::vector<Term>> facts_of(const Json& rule, const Scope& scope) {
  const Json* condition = rule.find("if");
  const Term term = condition != nullptr ? scope.read_condition(*condition) : Term::number({1});
  if (!term.is_number()) {
    return conjuncts(term);
  }
  return term.value.top != 0 ? std::optional(std::vector<Term>()) : std::nullopt;
}

/// By the action's own entries under `kind`, else by those for any action.
Heard hear(const Phrasebook& book, const std::string& kind, const Json& action,
           std::span<const Term> facts, Arguments arguments, bool use_own_entries = true) {
  std::optional<Phrasebook::Found> found;
  if (use_own_entries) {
    found = book.find(kind + " " + event_id(book.content(), action.text(), action.where()), facts);
  }
  const bool is_value =
      book.content().find(Section::actions, action.text(), action.where()) == nullptr;
  if (!found) {
    found = book.find(kind + (is_value && kind == "quantity" ? ".value" : ".other"), facts);
  }
  arguments["action"] = action_name(book, action);
  if (!found) {
    return {arguments["action"], {facts.begin(), facts.end()}};
  }
  return {say_found(book, *found, std::move(arguments)), std::move(found->match.rest)};
}

Phrase percent_phrase(const Phrasebook& book, Fraction share) {
  const Term percent = Term::number(Fraction::of(100 * share.top, share.bottom).value_or(share));
  return book.say("percent", {{"n", value_phrase(book, percent)}});
}

Adjustment adjustment_of(const Phrasebook& book, std::string_view operation, const Term& operand) {
  const auto exactly = [&](const Term& term) {
    return term.value.bottom == 1 ? amount_phrase(book, term) : value_phrase(book, term);
  };
  if (operation == "add") {
    const std::optional<Term> less = shortfall(operand);
    return {less ? "less" : "more", exactly(less.value_or(operand))};
  }
  const Fraction factor = operand.value;
  if (operation == "multiply" && operand.is_number() && factor.top >= 0) {
    if (factor.top == 0 || factor == Fraction{2}) {
      return {factor.top == 0 ? "set" : "double", exactly(operand)};
    }
    if (factor.top < 2 * factor.bottom) {
      const Fraction gap{std::abs(factor.top - factor.bottom), factor.bottom};
      return {factor.top < factor.bottom ? "less" : "more", percent_phrase(book, gap)};
    }
  }
  return {std::string(operation), exactly(operand)};
}

/// Whether the modifier changes the parameter that the action's `quantity` entries speak of.
bool changes_main_parameter(const Json& rule, const Json& action, const Content& content) {
  const Definition* found = content.find(Section::actions, action.text(), action.where());
  if (found == nullptr || rule.find("param") == nullptr) {
    return true;
  }
  const std::vector<Parameter> parameters = parameters_of(*found);
  const auto first = std::ranges::find(parameters, "int", &Parameter::type);
  return first != parameters.end() && first->name == rule["param"].text();
}

std::string period_of(const Json& rule) { return rule["per"].text() == "turn" ? "turn" : "battle"; }

/// "whenever you attack", "the first time you attack each turn", "at the start of your turn".
Phrase occasion(const Phrasebook& book, const Json& rule, const Phrase& event, Arguments counts) {
  const bool is_before = rule.find("before") != nullptr;
  const auto time = event.forms.find("time");
  counts["event"] = event;
  if (counts.contains("every")) {
    return book.say("rule.every." + period_of(rule), counts);
  }
  if (rule["limit"].integer() == 1 && !is_before) {
    return book.say("rule.first." + period_of(rule), counts);
  }
  if (time != event.forms.end()) {
    return {time->second};
  }
  return book.say(is_before ? "rule.before" : "rule.after", counts);
}

/// Where a card must lie for the rule to work; none if that goes without saying.
std::optional<Phrase> whereabouts(const Phrasebook& book, const Definition& holder,
                                  const Json& rule) {
  const std::string& condition = rule["if"].text();
  const bool hears_itself =
      condition.find("== self") != std::string::npos || condition.find("self ==") == 0;
  if (holder.section != Section::cards || hears_itself) {
    return std::nullopt;
  }
  const Json* written = rule.find("zones") != nullptr ? &rule["zones"] : holder.body.find("zones");
  const Json hand("std:hand");
  std::vector<Phrase> zones;
  for (const Json* id : one_or_many(written != nullptr ? *written : hand)) {
    const Definition* zone = book.content().find(Section::zones, id->text(), id->where());
    if (zone != nullptr && zone->full_id != "std:in_play") {
      zones.push_back(book.mention(*zone));
    }
  }
  return zones.empty() ? std::nullopt : std::optional(joined(book, zones, "join.either"));
}

}  // namespace

std::vector<Phrase> Narrator::rules(const Definition& holder, const Setting& setting) {
  std::vector<Phrase> clauses;
  const auto add = [&](const Json& rule, const Phrase& clause) {
    const std::optional<Phrase> zone = whereabouts(book_, holder, rule);
    clauses.push_back(zone ? book_.say("rule.zone", {{"zone", *zone}, {"rule", clause}}) : clause);
  };
  for (const Json& rule : holder.body["modifiers"].items()) {
    for (const Phrase& clause : modifier(rule, setting)) {
      add(rule, clause);
    }
  }
  for (const char* key : {"replacements", "triggers"}) {
    for (const Json& rule : holder.body[key].items()) {
      if (const std::optional<Phrase> clause = reaction(rule, setting)) {
        add(rule, *clause);
      }
    }
  }
  return clauses;
}

std::optional<Phrase> Narrator::reaction(const Json& rule, Setting setting) {
  const bool replaces = rule.find("on") != nullptr;
  const char* timing = rule.find("before") != nullptr ? "before" : "after";
  const std::vector<const Json*> actions = one_or_many(rule[replaces ? "on" : timing]);
  if (actions.empty()) {
    return std::nullopt;
  }
  setting.scope = with_event(setting.scope, *actions.front());
  setting.body = &rule["effects"];
  const std::optional<std::vector<Term>> facts = facts_of(rule, setting.scope);
  if (!facts) {
    return std::nullopt;
  }
  std::vector<Phrase> events;
  std::vector<Term> rest;
  for (const Json* action : actions) {
    Heard heard = hear(book_, "when", *action, *facts, {});
    events.push_back(std::move(heard.phrase));
    rest = heard.rest.size() > rest.size() ? std::move(heard.rest) : rest;
  }

  Arguments arguments = block(rule["effects"], setting, 1);
  if (arguments.empty() && !replaces) {
    return std::nullopt;
  }
  for (const char* key : {"limit", "every", "cooldown"}) {
    if (const Json* count = rule.find(key)) {
      note(key, setting.scope.read_amount(*count));
      arguments[key] = amount_phrase(book_, setting.scope.read_amount(*count));
    }
  }
  arguments["when"] = occasion(book_, rule, joined(book_, events, "join.events"), arguments);
  if (std::optional<Phrase> condition = conditions_phrase(book_, rest)) {
    arguments["if"] = std::move(*condition);
  }
  std::string key = "rule.trigger";
  if (const Json* redirect = rule.find("redirect")) {
    arguments["to"] = value_phrase(book_, setting.scope.read(*redirect));
    key = "rule.redirect";
  } else if (replaces) {
    key = "rule.replace";
  }
  arguments["rule"] = book_.say(key, arguments);
  const bool limit_is_said = rule["limit"].integer() == 1 && !arguments.contains("every") &&
                             rule.find("before") == nullptr;
  if (arguments.contains("limit") && !limit_is_said) {
    arguments["rule"] = book_.say("rule.limit." + period_of(rule), arguments);
  }
  return arguments.contains("cooldown") ? book_.say("rule.cooldown", arguments) : arguments["rule"];
}

std::vector<Phrase> Narrator::modifier(const Json& rule, const Setting& setting) {
  const auto* operation = std::ranges::find_if(
      kOperations, [&](std::string_view key) { return rule.find(key) != nullptr; });
  std::vector<Phrase> clauses;
  for (const Json* action : one_or_many(rule["on"])) {
    const Scope scope = with_event(setting.scope, *action);
    const std::optional<std::vector<Term>> facts = facts_of(rule, scope);
    if (!facts || operation == kOperations.end()) {
      break;
    }
    const Term operand = scope.read_amount(rule[*operation]);
    const Adjustment adjustment = adjustment_of(book_, *operation, operand);
    if (clauses.empty()) {
      note(std::string(*operation), shortfall(operand).value_or(operand));
      told_.back().values["by"] = adjustment.by;
    }
    Arguments arguments{{"by", adjustment.by}};
    const bool is_main = changes_main_parameter(rule, *action, book_.content());
    if (!is_main) {
      arguments["param"] = {plain(readable(rule["param"].text()))};
    }
    const Heard heard = hear(book_, "quantity", *action, *facts, arguments, is_main);
    arguments["what"] = heard.phrase;
    const auto own_form = heard.phrase.forms.find(adjustment.form);
    arguments["rule"] = own_form != heard.phrase.forms.end()
                            ? Phrase{own_form->second}
                            : book_.say("modifier." + adjustment.form, arguments);
    if (std::optional<Phrase> condition = conditions_phrase(book_, heard.rest)) {
      arguments["if"] = std::move(*condition);
    }
    clauses.push_back(book_.say("rule.modifier", arguments));
  }
  return clauses;
}

}  // namespace cardtree::text
