#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/text/clause_writer.hpp"
#include "core/text/grammar.hpp"

namespace cardtree::text {
namespace {

constexpr int kMostTimes = 10'000;

std::optional<int> fixed_times(const Term& count) {
  if (!count.is_number() || floor(count.value) > kMostTimes) {
    return std::nullopt;
  }
  return static_cast<int>(std::max<std::int64_t>(floor(count.value), 0));
}

double weight_in(const Json& branch) {
  return branch.find("weight") == nullptr ? 1 : branch["weight"].real().value_or(NAN);
}

/// None if the branches are equally likely, or if a weight is not a plain number.
std::optional<std::int64_t> percent_chance(const Json& branch, const Json& branches) {
  double total = 0;
  bool even = true;
  for (const Json& each : branches.items()) {
    total += weight_in(each);
    even = even && weight_in(each) == weight_in(branch) && !each["effects"].items().empty();
  }
  if (even || !std::isfinite(total) || total <= 0) {
    return std::nullopt;
  }
  return std::llround(100 * weight_in(branch) / total);
}

/// Whether what a choice picks is called "them".
bool is_told_as_several(const Json& choice) {
  const Json* most = choice.find("max") != nullptr ? choice.find("max") : choice.find("count");
  return most != nullptr ? most->integer() != 1 : choice.find("min") != nullptr;
}

/// "That card", or "the second card chosen" where the body makes several choices in a row.
Term picked_one(const Json& effect, const Json* body, const Term& list) {
  int choices = 0;
  int place = 0;
  for (const Json* each : body != nullptr ? one_or_many(*body) : std::vector<const Json*>()) {
    choices += each->find("choose") != nullptr && !is_told_as_several(*each) ? 1 : 0;
    place = each == &effect ? choices : place;
  }
  return choices > 1 && place > 0 ? Term::call("chosen", {list, Term::number({place})})
                                  : Term::call("that", {list});
}

}  // namespace

std::vector<Phrase> ClauseWriter::flow(const Json& effect, EffectContext& context) {
  using Handler = std::vector<Phrase> (ClauseWriter::*)(const Json&, EffectContext&);
  static constexpr std::array<std::pair<std::string_view, Handler>, 8> kHandlers{
      {{"if", &ClauseWriter::branch},
       {"repeat", &ClauseWriter::repeat},
       {"for", &ClauseWriter::loop},
       {"while", &ClauseWriter::loop},
       {"let", &ClauseWriter::let},
       {"choose", &ClauseWriter::choose},
       {"choose_one", &ClauseWriter::alternatives},
       {"random", &ClauseWriter::alternatives}}};
  for (const auto& [key, handler] : kHandlers) {
    if (effect.find(key) != nullptr) {
      return (this->*handler)(effect, context);
    }
  }
  if (const Json* batch = effect.find("batch")) {
    return effects(*batch, context);
  }
  if (const Json* deferred = effect.find("defer")) {
    const Arguments later = block(*deferred, context, 1);
    return {later.empty() ? Phrase{} : compound("flow.defer", later)};
  }
  if (effect.find("stop") != nullptr) {
    return {strings_.say("flow.stop")};
  }
  return {{plain(effect.members().empty() ? "" : readable(effect.members().front().key))}};
}

Arguments ClauseWriter::block(const Json& list, EffectContext& context, std::optional<int> times) {
  const std::optional<int> outer = context.times;
  context.times =
      outer && times ? std::optional(std::min(*outer * *times, kMostTimes)) : std::nullopt;
  const std::vector<Phrase> clauses = effects(list, context);
  context.times = outer;
  if (clauses.empty()) {
    return {};
  }
  return {{"effects", joined(strings_, clauses, "join.clauses")}};
}

Phrase ClauseWriter::compound(std::string_view head, const Arguments& arguments,
                              std::span<const Term> facts) const {
  const std::optional<StringTable::Found> found = strings_.find(head, facts);
  Phrase phrase = found ? say_found(strings_, *found, arguments) : strings_.say(head);
  phrase.compound = true;
  return phrase;
}

std::vector<Phrase> ClauseWriter::branch(const Json& effect, EffectContext& context) {
  const Term condition = context.scope.read_condition(effect["if"]);
  if (condition.is_number()) {
    return effects(effect[condition.value.numerator != 0 ? "then" : "else"], context);
  }
  note_thresholds("if", condition);
  Arguments arguments = block(effect["then"], context, 1);
  const Arguments otherwise = block(effect["else"], context, 1);
  if (arguments.empty() && otherwise.empty()) {
    return {};
  }
  const bool turned = arguments.empty();
  if (!otherwise.empty()) {
    arguments[turned ? "effects" : "else"] = otherwise.at("effects");
  }
  arguments["if"] = condition_phrase(strings_, turned ? negated(condition) : condition);
  return {compound("flow.if", arguments)};
}

std::vector<Phrase> ClauseWriter::repeat(const Json& effect, EffectContext& context) {
  const Term count = context.scope.read_amount(effect["repeat"]);
  const std::optional<LiveNumber> now = live(effect, "repeat", context);
  note("repeat", count, now);
  if (const Json* name = effect.find("as")) {
    context.scope.bind(name->text(), Term::name("rounds_so_far"));
  }
  // Modifiers may have changed a count that is written as a number.
  const std::optional<int> modified =
      now && count.is_number() ? now->uses.front().value : std::nullopt;
  const Term rounds = modified ? Term::number({*modified}) : count;
  const std::optional<int> times = fixed_times(rounds);
  if (times == 1) {
    return effects(effect["effects"], context);
  }
  Arguments arguments{{"count", amount_phrase(strings_, count, now)}};
  const Term how_many = fact("count", rounds);
  const Phrase how_often = compound("flow.times", arguments, std::span(&how_many, 1));
  const std::vector<Json>& body = effect["effects"].items();
  if (body.size() == 1 && call_of(body.front(), strings_.content())) {
    const std::optional<int> outer = context.times;
    context.times = outer && times ? fixed_times(Term::number({*outer * *times})) : std::nullopt;
    const std::size_t first = described_.size();
    std::vector<Phrase> clauses = this->effect(body.front(), context, {{"times", how_often}});
    context.times = outer;
    // "Deal 9, 4, 4 damage" says how often already.
    const auto lists_rounds = [](const DescribedEffect& each) {
      return each.live && each.live->differs_by_round();
    };
    if (clauses.size() == 1 &&
        std::ranges::any_of(std::span(described_).subspan(first), lists_rounds)) {
      return clauses;
    }
    if (clauses.size() == 1 && clauses.front().forms.contains("repeated")) {
      return {{clauses.front().forms.at("repeated")}};
    }
    arguments["effects"] = joined(strings_, clauses, "join.clauses");
    arguments["times"] = how_often;
    return {compound(clauses.size() == 1 ? "flow.repeat" : "flow.repeat_all", arguments)};
  }
  arguments.merge(block(effect["effects"], context, times));
  arguments["times"] = how_often;
  return {arguments.contains("effects") ? compound("flow.repeat_all", arguments) : Phrase{}};
}

std::vector<Phrase> ClauseWriter::loop(const Json& effect, EffectContext& context) {
  const Json* list = effect.find("for");
  Arguments arguments;
  if (list != nullptr) {
    const Term items = context.scope.read(*list);
    const std::string& name = effect["as"].text();
    if (items.is(Term::Kind::call, "that") || items.is(Term::Kind::call, "chosen")) {
      // A choice of at most one card gives a list, but there is nothing to go through.
      context.scope.bind(name.empty() ? "it" : name, items);
      const Arguments once = block(effect["effects"], context, std::nullopt);
      return {once.empty() ? Phrase{} : once.at("effects")};
    }
    arguments["list"] = value_phrase(strings_, items);
    context.scope.bind(name.empty() ? "it" : name, Term::call("that", {items}));
  } else {
    const Term condition = context.scope.read_condition(effect["while"]);
    note_thresholds("while", condition);
    arguments["if"] = condition_phrase(strings_, condition);
  }
  arguments.merge(block(effect["effects"], context, std::nullopt));
  if (!arguments.contains("effects")) {
    return {};
  }
  return {compound(list != nullptr ? "flow.for" : "flow.while", arguments)};
}

std::vector<Phrase> ClauseWriter::choose(const Json& effect, EffectContext& context) {
  const Term list = context.scope.read(effect["choose"]);
  Arguments arguments{{"list", value_phrase(strings_, list)}};
  std::vector<Term> facts{fact("list", list)};
  DescribedEffect described{.key = "choose"};
  for (const char* key : {"count", "min", "max"}) {
    if (const Json* bound = effect.find(key)) {
      const Term amount = context.scope.read_amount(*bound);
      described.values[""] = described.values[key] = brief(amount, live(effect, key, context));
      facts.push_back(fact(key, amount));
      arguments[key] = amount_phrase(strings_, amount, live(effect, key, context));
    }
  }
  described_.push_back(std::move(described));
  const bool picks_one = facts.size() == 1 || (facts.back().operands.back().value == Fraction{1} &&
                                               !facts.back().mentions("min"));
  const std::string& name = effect["as"].text();
  context.scope.bind(name.empty() ? "it" : name, picks_one ? picked_one(effect, context.body, list)
                                                           : Term::call("those", {list}));
  Phrase clause = compound("flow.choose", arguments, facts);
  if (const Json* chooser = effect.find("by")) {
    clause = done_by(*chooser, clause, context.scope);
  }
  clause.compound = false;
  return {clause};
}

std::vector<Phrase> ClauseWriter::alternatives(const Json& effect, EffectContext& context) {
  const bool is_random = effect.find("random") != nullptr;
  const Json& branches = effect[is_random ? "random" : "choose_one"];
  std::vector<Phrase> options;
  bool has_chances = false;
  for (const Json& each : branches.items()) {
    Arguments arguments =
        block(each["effects"], context, preview_ != nullptr ? std::optional{1} : std::nullopt);
    if (arguments.empty() && is_random) {
      continue;
    }
    arguments.insert({"effects", strings_.say("flow.nothing")});
    if (const auto chance = is_random ? percent_chance(each, branches) : std::nullopt) {
      arguments["chance"] = number_phrase(*chance);
      has_chances = true;
    }
    if (const Json* condition = each.find("if")) {
      arguments["if"] = condition_phrase(strings_, context.scope.read_condition(*condition));
    }
    options.push_back(strings_.say("flow.option", arguments));
  }
  if (options.empty()) {
    return {};
  }
  const char* random_key = has_chances ? "flow.chances" : "flow.random";
  const Phrase clause = compound(is_random ? random_key : "flow.choose_one",
                                 {{"options", joined(strings_, options, "join.options")}});
  const Json* chooser = effect.find("by");
  return {chooser != nullptr ? done_by(*chooser, clause, context.scope) : clause};
}

}  // namespace cardtree::text
