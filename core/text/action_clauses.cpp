#include <algorithm>
#include <utility>

#include "core/rules/verb_table.hpp"
#include "core/text/clause_writer.hpp"
#include "core/text/grammar.hpp"
#include "core/text/terms_of_play.hpp"

namespace cardtree::text {
namespace {

/// Past these limits, the text names an action and does not describe its effects.
constexpr std::size_t kMostCallers = 6;
constexpr std::size_t kMostDescribed = 120;

/// From here on, an amount such as a depth or a discount means "all the way".
constexpr int kHugeAmount = 99;

Term read_argument(const Json& value, const Parameter& parameter, const Scope& scope) {
  if (!scope.names.contains(value.text())) {
    for (const Section section : parameter.sections()) {
      if (const Definition* found = scope.content->find(section, value.text(), value.where())) {
        return Term::quoted(found->id, found);
      }
    }
  }
  if (parameter.type == "move" && value.text().find_first_of(" '.(") == std::string::npos) {
    return Term::quoted(value.text());
  }
  Term term = parameter.type == "int" ? scope.read_amount(value) : scope.read(value);
  if (parameter.type == "int" && term.is_number()) {
    return Term::number({floor(term.value)});
  }
  if (parameter.type.ends_with("_def") && term.is(Term::Kind::member, "id")) {
    return Term::call("fresh", term.operands);
  }
  return term;
}

/// The constant factor in an amount: the 2 in `5 + 2 * stacks`.
std::optional<Term> rate_in(const Term& amount) {
  if (amount.is(Term::Kind::binary, "*") && amount.operands.front().is_number()) {
    return amount.operands.front();
  }
  for (const Term& operand : amount.operands) {
    if (std::optional<Term> rate = rate_in(operand)) {
      return rate;
    }
  }
  return std::nullopt;
}

bool is_one_number(const Text& text) {
  return text.size() == 1 && text.front().kind != Span::Kind::plain &&
         text.front().kind != Span::Kind::keyword;
}

Term aim_of(const Json& effect, const Definition& action, const Scope& scope) {
  if (const Json* to = effect.find("to")) {
    return scope.read(*to);
  }
  const Term target = scope.lookup("target");
  const rules::Verb* verb = action.pack->id == "std" ? rules::find_verb(action.id) : nullptr;
  const bool is_gift =
      verb != nullptr && verb->follows_move_target && scope.lookup("source").is_name("itself");
  const bool at_source =
      (action.body["to"].text() == "source" && !is_gift) || target.is_name("none");
  return at_source ? scope.lookup("source") : target;
}

bool is_friendly(const Term& aim) {
  return !aim.mentions("target") && !aim.mentions("opponents") && !aim.mentions("enemies") &&
         !aim.mentions("heroes") && !aim.mentions("units") && !aim.mentions("facing");
}

/// What the effect gives for a parameter; null if it leaves it to the default.
const Json* given(const Json& effect, const ActionCall& called, const Parameter& parameter,
                  bool is_first) {
  if (!is_first) {
    return effect.find(parameter.name);
  }
  const bool is_default =
      called.first_argument->kind() == Json::Kind::boolean && parameter.type != "bool";
  return is_default ? nullptr : called.first_argument;
}

Phrase in_third_person(const StringTable& strings, Phrase clause) {
  const auto said = [&](const Text& command) {
    return strings.say("flow.itself", {{"effect", {command}}}).text;
  };
  clause.text = said(clause.text);
  for (auto& [form, text] : clause.forms) {
    text = said(text);
  }
  return clause;
}

}  // namespace

Term fact(std::string name, Term value) {
  return Term::binary("==", Term::name(std::move(name)), std::move(value));
}

std::optional<Term> shortfall(const Term& amount) {
  if (amount.is_number() && amount.value.numerator < 0) {
    return Term::number({-amount.value.numerator, amount.value.denominator});
  }
  if (amount.is(Term::Kind::unary, "-")) {
    return amount.operands.front();
  }
  return std::nullopt;
}

std::vector<Phrase> ClauseWriter::effects(const Json& list, EffectContext& context) {
  std::vector<Phrase> clauses;
  for (const Json* each : one_or_many(list)) {
    for (Phrase& clause : effect(*each, context)) {
      if (!clause.text.empty()) {
        clauses.push_back(std::move(clause));
      }
    }
  }
  return clauses;
}

std::vector<Phrase> ClauseWriter::effect(const Json& effect, EffectContext& context,
                                         const Arguments& extra) {
  const std::optional<ActionCall> called = call_of(effect, strings_.content());
  if (!called) {
    return flow(effect, context);
  }
  // "Played face down" says that a trap lays itself aside.
  if (context.is_face_down && effect["move_card"].text() == "self") {
    return {};
  }
  std::vector<Phrase> clauses = action(effect, *called, context, extra);
  if (const Json* from = effect.find("from"); from != nullptr && !clauses.empty()) {
    clauses = {done_by(*from, joined(strings_, clauses, "join.clauses"), context.scope)};
  }
  if (const Json* name = effect.find("as")) {
    context.scope.bind(name->text(), Term::call("result", {Term::quoted(called->action->id)}));
  }
  return clauses;
}

std::vector<Phrase> ClauseWriter::action(const Json& effect, const ActionCall& called,
                                         EffectContext& context, const Arguments& extra) {
  const Definition& action = *called.action;
  Call call = read_call(effect, called, context);
  call.arguments.insert(extra.begin(), extra.end());
  if (const auto found = strings_.find("do " + action.full_id, call.facts)) {
    const Phrase clause = say_found(strings_, *found, call.arguments);
    // Each of std's templates starts with its verb, or else with a value that is its subject.
    const bool is_command =
        found->is_standard && found->wording->forms.at("text").front().kind == Piece::Kind::words;
    // In a minion's rule, what goes to its commander is said to that player.
    const bool is_for_reader = effect["to"].text() == "commander";
    return {context.is_third_person && is_command && !is_for_reader &&
                    effect.find("from") == nullptr
                ? in_third_person(strings_, clause)
                : clause};
  }
  const std::size_t first = described_.size();
  std::vector<Phrase> clauses = unfold(effect, action, call, context);
  if (const std::optional<Template> own = strings_.own_text(action)) {
    Arguments values = described_[first - 1].values;
    values.merge(call.arguments);
    values.merge(template_values(call.inside, first));
    values["auto"] = {sentences(clauses)};
    const Lookup lookup = [&](const Piece& piece) { return strings_.argument(piece, values); };
    if (const Filled filled = fill(*own, lookup); filled.complete) {
      return {{as_clause(filled.text, strings_.language())}};
    }
  }
  return clauses;
}

ClauseWriter::Call ClauseWriter::read_call(const Json& effect, const ActionCall& called,
                                           const EffectContext& context) {
  const Scope& scope = context.scope;
  const Term aim = aim_of(effect, *called.action, scope);
  Call call{.facts = {fact("to", aim)},
            .arguments = {{"to", value_phrase(strings_, aim)}},
            .inside = {.content = scope.content}};
  if (!aim.is_name("target")) {
    call.arguments["other"] = call.arguments["to"];
  }
  if (effect.find("to") != nullptr) {
    call.facts.push_back(Term::name("aimed"));
  }
  call.arguments["receiver"] =
      value_phrase(strings_, effect.find("to") != nullptr ? aim : Term::name("you"));
  for (const char* name : {"source", "owner", "enemies"}) {
    call.inside.bind(name, scope.lookup(name));
  }
  call.inside.bind("target", aim);

  DescribedEffect described{.key = called.action->id,
                            .action = called.action,
                            .times = context.times,
                            .friendly = is_friendly(aim),
                            .effect = &effect,
                            .call = context.calls.empty() ? nullptr : context.calls.front()};
  const std::vector<Parameter> parameters = parameters_of(*called.action);
  for (const Parameter& parameter : parameters) {
    const bool is_first = &parameter == &parameters.front();
    read_parameter(effect, parameter, given(effect, called, parameter, is_first), context, call,
                   described);
    if (const auto shown = described.values.find(parameter.name);
        is_first && shown != described.values.end()) {
      described.values[""] = shown->second;
      if (parameter.type == "int" && is_one_number(shown->second.text)) {
        described.amount = shown->second.text.front();
      }
    }
  }
  described.live = live(effect, "", context);
  described_.push_back(std::move(described));
  return call;
}

void ClauseWriter::read_parameter(const Json& effect, const Parameter& parameter, const Json* value,
                                  const EffectContext& context, Call& call,
                                  DescribedEffect& described) const {
  if (value == nullptr && parameter.fallback == nullptr) {
    return;
  }
  if (value != nullptr && value->is_object()) {
    call.arguments[parameter.name] = amounts_phrase(strings_, *value, context.scope);
    call.facts.push_back(fact(parameter.name, Term::name(parameter.name)));
    return;
  }
  const Term term = value != nullptr ? read_argument(*value, parameter, context.scope)
                                     : read_argument(*parameter.fallback, parameter, call.inside);
  call.inside.bind(parameter.name, term);
  if (value == nullptr && term.is_name("none")) {
    return;
  }
  const bool is_amount = parameter.type == "int";
  const std::optional<LiveNumber> now = live(effect, parameter.name, context);
  const Phrase phrase =
      is_amount ? amount_phrase(strings_, term, now) : value_phrase(strings_, term);
  call.arguments[parameter.name] = phrase;
  described.values[parameter.name] = is_amount ? brief(term, now) : phrase;
  if (const std::optional<Term> less = shortfall(term); is_amount && less) {
    const auto flipped = now ? std::optional(now->negated()) : now;
    call.facts.push_back(Term::name("negative"));
    call.arguments["less"] = amount_phrase(strings_, *less, flipped);
    described.values[parameter.name] = brief(*less, flipped);
  }
  if (value == nullptr) {
    return;
  }
  call.facts.push_back(fact(parameter.name, term));
  if (is_amount && term.is_number() && floor(term.value) >= kHugeAmount) {
    call.facts.push_back(Term::call("huge", {Term::name(parameter.name)}));
  }
  if (!term.is_number() || term.value.numerator != 0) {
    call.arguments["given." + parameter.name] = phrase;
  }
  if (const auto rate = is_amount ? rate_in(context.scope.read(*value)) : std::nullopt) {
    described.values.insert({"each", brief(*rate, std::nullopt)});
  }
}

Phrase ClauseWriter::done_by(const Json& who, const Phrase& clause, const Scope& scope) const {
  const Term unit = scope.read(who);
  return compound("flow.from", {{"effects", clause}, {"from", value_phrase(strings_, unit)}},
                  std::span(&unit, 1));
}

std::vector<Phrase> ClauseWriter::unfold(const Json& effect, const Definition& action,
                                         const Call& call, const EffectContext& context) {
  const Json& body = action.body["effects"];
  const bool can_unfold = !body.items().empty() && described_.size() < kMostDescribed &&
                          context.callers.size() < kMostCallers &&
                          std::ranges::find(context.callers, &action) == context.callers.end();
  if (can_unfold) {
    EffectContext inside{call.inside,     &body,         context.calls,
                         context.callers, context.times, context.is_third_person};
    inside.calls.push_back(&effect);
    inside.callers.push_back(&action);
    return effects(body, inside);
  }
  Arguments arguments{{"action", strings_.mention(action)}};
  if (const auto first = described_.back().values.find("");
      first != described_.back().values.end()) {
    arguments["value"] = first->second;
  }
  if (effect.find("to") != nullptr) {
    arguments["to"] = call.arguments.at("to");
  }
  const Phrase named = strings_.say("do.other", arguments);
  if (!body.items().empty() && !strings_.own_text(action)) {
    strings_.note_gap({cardtree::to_string(named.text), action.id, effect.where()});
  }
  return {named};
}

std::optional<LiveNumber> ClauseWriter::live(const Json& effect, std::string_view name,
                                             const EffectContext& context) const {
  return preview_ != nullptr ? live_number(*preview_, context.calls, effect, name) : std::nullopt;
}

Text ClauseWriter::sentence(const Phrase& clause, bool is_first) const {
  return strings_
      .say(is_first ? "sentence" : "sentence.next",
           {{"it", {capitalised(clause.text, strings_.language())}}})
      .text;
}

Text ClauseWriter::sentences(std::span<const Phrase> clauses) const {
  Text text;
  for (const Phrase& clause : clauses) {
    append(text, sentence(clause, text.empty()));
  }
  return text;
}

}  // namespace cardtree::text
