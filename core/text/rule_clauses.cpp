#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "core/base/find.hpp"
#include "core/text/clause_writer.hpp"
#include "core/text/grammar.hpp"
#include "core/text/idioms.hpp"

namespace cardtree::text {
namespace {

/// The words for the event that a rule listens to, and the parts of its condition that they do not
/// cover.
struct RuleEvent {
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

Phrase action_name(const StringTable& strings, const Json& action) {
  if (const Definition* found =
          strings.content().find(Section::actions, action.text(), action.where())) {
    return strings.mention(*found);
  }
  return value_phrase(strings,
                      {.kind = Term::Kind::quoted, .text = action.text(), .where = action.where()});
}

/// Uses the action's own entries under `kind` if it has any, and else the entries for any action.
RuleEvent event_words(const StringTable& strings, const std::string& kind, const Json& action,
                      std::span<const Term> facts, Arguments arguments,
                      bool use_own_entries = true) {
  std::optional<StringTable::Found> found;
  if (use_own_entries) {
    found = strings.find(kind + " " + event_id(strings.content(), action.text(), action.where()),
                         facts);
  }
  const bool is_value =
      strings.content().find(Section::actions, action.text(), action.where()) == nullptr;
  if (!found) {
    found = strings.find(kind + (is_value && kind == "quantity" ? ".value" : ".other"), facts);
  }
  arguments["action"] = action_name(strings, action);
  if (!found) {
    return {arguments["action"], {facts.begin(), facts.end()}};
  }
  return {say_found(strings, *found, std::move(arguments)), std::move(found->match.rest)};
}

/// For a factor such as `1 + stacks / 10`: 10% more for each stack.
std::optional<Adjustment> growing_factor(const StringTable& strings, const Term& factor) {
  const bool grows = factor.is(Term::Kind::binary, "+");
  if ((!grows && !factor.is(Term::Kind::binary, "-")) ||
      !factor.operands.front().same_as(Term::number({1}))) {
    return std::nullopt;
  }
  const Multiple step = multiple_of(factor.operands.back());
  const std::optional<Term> percent = as_percent(step.factor);
  if (!percent) {
    return std::nullopt;
  }
  return Adjustment{
      grows ? "more" : "less",
      amount_phrase(strings, Term::call("percent_per", {*percent, Term::call("each", {step.of})}))};
}

Adjustment adjustment_of(const StringTable& strings, std::string_view operation,
                         const Term& operand) {
  const auto exactly = [&](const Term& term) {
    return term.value.denominator == 1 ? amount_phrase(strings, term) : value_phrase(strings, term);
  };
  if (operation == "add") {
    const std::optional<Term> less = shortfall(operand);
    return {less ? "less" : "more", exactly(less.value_or(operand))};
  }
  const Fraction factor = operand.value;
  if (operation == "multiply" && operand.is_number() && factor.numerator >= 0) {
    if (factor.numerator == 0 || factor == Fraction{2}) {
      return {factor.numerator == 0 ? "set" : "double", exactly(operand)};
    }
    const std::optional<Term> percent =
        as_percent({std::abs(factor.numerator - factor.denominator), factor.denominator});
    if (factor.numerator < 2 * factor.denominator && percent) {
      return {factor.numerator < factor.denominator ? "less" : "more",
              strings.say("percent", {{"n", value_phrase(strings, *percent)}})};
    }
  }
  if (const auto growing =
          operation == "multiply" ? growing_factor(strings, operand) : std::nullopt) {
    return *growing;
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

/// Whether a limit of 1 can be written as "the first time".
bool is_first_time(const Json& rule, const Arguments& arguments) {
  return rule["limit"].integer() == 1 && rule.find("before") == nullptr &&
         !arguments.contains("every") && !arguments.contains("if");
}

/// "whenever you attack", "the first time you attack each turn", "at the start of your turn".
Phrase occasion(const StringTable& strings, const Json& rule, const Phrase& event,
                Arguments arguments) {
  std::string form = "time";
  std::string key = rule.find("before") != nullptr ? "rule.before" : "rule.after";
  if (arguments.contains("every") || is_first_time(rule, arguments)) {
    form = arguments.contains("every") ? "every" : "first";
    key = "rule." + form + "." + period_of(rule);
  }
  const auto own = event.forms.find(form);
  if (own != event.forms.end() && (form == "time" || period_of(rule) == "battle")) {
    return {own->second};
  }
  arguments["event"] = event;
  return strings.say(key, arguments);
}

/// Adds the rule's limit and cooldown to its text, unless `occasion` has already said them.
Phrase with_limits(const StringTable& strings, const Json& rule, Phrase written,
                   Arguments arguments) {
  arguments["rule"] = std::move(written);
  if (arguments.contains("limit") && !is_first_time(rule, arguments)) {
    arguments["rule"] = strings.say("rule.limit." + period_of(rule), arguments);
  }
  return arguments.contains("cooldown") ? strings.say("rule.cooldown", arguments)
                                        : arguments["rule"];
}

/// The condition that the card is in one of the rule's zones. None if the text need not say so.
std::optional<Term> zone_condition(const Content& content, const Definition& holder,
                                   const Json& rule, std::span<const Term> facts) {
  const auto is_about_itself = [](const Term& fact) {
    return fact.is(Term::Kind::binary, "==") &&
           (fact.operands.front().is_name("self") || fact.operands.back().is_name("self"));
  };
  // That a trap works only once it is laid goes without saying.
  if (holder.section != Section::cards || holder.body["face_down"].boolean().value_or(false) ||
      std::ranges::any_of(facts, is_about_itself)) {
    return std::nullopt;
  }
  const Json* written = rule.find("zones") != nullptr ? &rule["zones"] : holder.body.find("zones");
  const Json hand("std:hand");
  std::optional<Term> somewhere;
  for (const Json* id : one_or_many(written != nullptr ? *written : hand)) {
    const Definition* zone = content.find(Section::zones, id->text(), id->where());
    if (zone != nullptr && zone->full_id != "std:in_play") {
      const Term there =
          Term::binary("==", Term::node(Term::Kind::member, "zone", {Term::name("self")}),
                       Term::quoted(zone->id, zone));
      somewhere = somewhere ? Term::binary("or", *somewhere, there) : there;
    }
  }
  return somewhere;
}

/// None if the rule can never apply.
std::optional<std::vector<Term>> facts_of(const Definition& holder, const Json& rule,
                                          const Scope& scope) {
  const Json* condition = rule.find("if");
  const Term term = condition != nullptr ? scope.read_condition(*condition) : Term::number({1});
  if (term.is_number() && term.value.numerator == 0) {
    return std::nullopt;
  }
  std::vector<Term> facts = term.is_number() ? std::vector<Term>() : conjuncts(term);
  if (const std::optional<Term> zone = zone_condition(*scope.content, holder, rule, facts)) {
    facts.insert(facts.begin(), *zone);
  }
  return facts;
}

/// "you attack or you gain Block". For a replacement, "you would attack" where there are such
/// words.
RuleEvent all_event_words(const StringTable& strings, const Json& rule,
                          std::span<const Json* const> actions, std::vector<Term> facts,
                          const Arguments& arguments) {
  const bool replaces = rule.find("on") != nullptr;
  if (rule["anyone"].boolean().value_or(false)) {
    facts.push_back(Term::name("anyone"));
  }
  std::vector<Phrase> events;
  RuleEvent all;
  for (const Json* action : actions) {
    RuleEvent rule_event = event_words(strings, "when", *action, facts, arguments);
    std::erase_if(rule_event.rest, [](const Term& each) { return each.is_name("anyone"); });
    const auto would = rule_event.phrase.forms.find("would");
    events.push_back(replaces && would != rule_event.phrase.forms.end()
                         ? Phrase{.text = would->second, .forms = {*would}}
                         : rule_event.phrase);
    if (rule_event.rest.size() > all.rest.size()) {
      all.rest = std::move(rule_event.rest);
    }
  }
  all.phrase = joined(strings, events, "join.events");
  return all;
}

}  // namespace

std::vector<Phrase> ClauseWriter::rules(const Definition& holder, const EffectContext& context) {
  std::vector<Phrase> clauses;
  for (const Json& rule : holder.body["modifiers"].items()) {
    std::ranges::move(modifier(holder, rule, context), std::back_inserter(clauses));
  }
  for (const char* key : {"replacements", "triggers"}) {
    for (const Json& rule : holder.body[key].items()) {
      if (std::optional<Phrase> clause = reaction(holder, rule, context)) {
        clauses.push_back(std::move(*clause));
      }
    }
  }
  return clauses;
}

std::optional<Phrase> ClauseWriter::reaction(const Definition& holder, const Json& rule,
                                             EffectContext context) {
  const bool replaces = rule.find("on") != nullptr;
  const char* timing = rule.find("before") != nullptr ? "before" : "after";
  const std::vector<const Json*> actions = one_or_many(rule[replaces ? "on" : timing]);
  if (actions.empty()) {
    return std::nullopt;
  }
  context.scope = with_event(context.scope, *actions.front());
  context.body = &rule["effects"];
  context.is_third_person = holder.section == Section::enemies;
  const std::optional<std::vector<Term>> facts = facts_of(holder, rule, context.scope);
  if (!facts) {
    return std::nullopt;
  }
  for (const Term& each : *facts) {
    note_thresholds("if", each);
  }
  Arguments arguments = block(rule["effects"], context, 1);
  if (arguments.empty() && !replaces) {
    return std::nullopt;
  }
  for (const char* key : {"limit", "every", "cooldown"}) {
    if (const Json* count = rule.find(key)) {
      note(key, context.scope.read_amount(*count));
      arguments[key] = amount_phrase(strings_, context.scope.read_amount(*count));
    }
  }
  arguments["you"] = value_phrase(strings_, context.scope.lookup("owner"));
  const RuleEvent rule_event = all_event_words(strings_, rule, actions, *facts, arguments);
  if (std::optional<Phrase> condition = conditions_phrase(strings_, rule_event.rest)) {
    arguments["if"] = std::move(*condition);
  }
  arguments["when"] = occasion(strings_, rule, rule_event.phrase, arguments);
  std::string key = "rule.trigger";
  if (const Json* redirect = rule.find("redirect")) {
    arguments["to"] = value_phrase(strings_, context.scope.read(*redirect));
    key = "rule.redirect";
  } else if (replaces) {
    const bool is_exchange =
        rule_event.phrase.forms.contains("would") && arguments.contains("effects");
    key = is_exchange ? "rule.instead" : "rule.replace";
  }
  return with_limits(strings_, rule, strings_.say(key, arguments), arguments);
}

std::vector<Phrase> ClauseWriter::modifier(const Definition& holder, const Json& rule,
                                           const EffectContext& context) {
  const auto* operation =
      find_first(kOperations, [&](std::string_view key) { return rule.find(key) != nullptr; });
  std::vector<Phrase> clauses;
  for (const Json* action : one_or_many(rule["on"])) {
    const Scope scope = with_event(context.scope, *action);
    const std::optional<std::vector<Term>> facts = facts_of(holder, rule, scope);
    if (!facts || operation == nullptr) {
      break;
    }
    const Term operand = scope.read_amount(rule[*operation]);
    const Adjustment adjustment = adjustment_of(strings_, *operation, operand);
    if (clauses.empty()) {
      for (const Term& each : *facts) {
        note_thresholds("if", each);
      }
      note(std::string(*operation), shortfall(operand).value_or(operand));
      described_.back().values["by"] = adjustment.by;
    }
    Arguments arguments{{"by", adjustment.by},
                        {"you", value_phrase(strings_, scope.lookup("owner"))}};
    const bool is_main = changes_main_parameter(rule, *action, strings_.content());
    if (!is_main) {
      arguments["param"] = strings_.word(rule["param"].text());
    }
    const RuleEvent rule_event =
        event_words(strings_, "quantity", *action, *facts, arguments, is_main);
    arguments["what"] = rule_event.phrase;
    const auto own_form = rule_event.phrase.forms.find(adjustment.form);
    arguments["rule"] = own_form != rule_event.phrase.forms.end()
                            ? Phrase{own_form->second}
                            : strings_.say("modifier." + adjustment.form, arguments);
    if (std::optional<Phrase> condition = conditions_phrase(strings_, rule_event.rest)) {
      arguments["if"] = std::move(*condition);
    }
    clauses.push_back(strings_.say("rule.modifier", arguments));
  }
  return clauses;
}

}  // namespace cardtree::text
