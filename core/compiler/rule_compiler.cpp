#include "core/compiler/rule_compiler.hpp"

#include <fmt/core.h>

#include "core/base/members.hpp"
#include "core/compiler/effect_compiler.hpp"
#include "core/compiler/signatures.hpp"
#include "core/content/schema.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::compiler {
namespace {

using Op = Derivation::Step::Op;

On storage_of(const Host& host) {
  if (host.is <= Host::Is::battle) {
    return On::battle;
  }
  return host.is == Host::Is::card || host.is_instance ? On::card : On::unit;
}

/// One value or a list of them, as a list.
std::span<const Json> one_or_more(const Json& value) {
  return value.is_array() ? std::span{value.items()} : std::span{&value, value.is_null() ? 0U : 1U};
}

Mask zones_named(Linker& linker, const Json& ids) {
  // What is on offer or dropped is not the hero's, so `any` leaves it out.
  const RunBuiltIns& run = linker.program.run_built_ins;
  const Mask not_held =
      run.offers != 0 ? bit(std::min<Value>(run.offers, 63)) | bit(std::min<Value>(run.removed, 63))
                      : 0;
  Mask zones = 0;
  for (const Json& id : one_or_more(ids)) {
    zones |= id.text() == "any" ? ~not_held
                                : bit(std::min<Value>(linker.require(Section::zones, id), 63));
  }
  return zones;
}

void gather_clauses(const Syntax& syntax, std::vector<const Syntax*>& clauses) {
  if (syntax.kind == Syntax::Kind::binary && syntax.text == "and") {
    gather_clauses(syntax.operands[0], clauses);
    gather_clauses(syntax.operands[1], clauses);
  } else {
    clauses.push_back(&syntax);
  }
}

/// Whether the test is `event.<slot> == <local>`, either way round.
bool equates(const Expr* test, Slot event_slot, std::initializer_list<Slot> locals) {
  const auto matches = [&](const Expr* left, const Expr* right) {
    return left->operation == Opcode::event_slot && left->value == event_slot &&
           right->operation == Opcode::local && std::ranges::count(locals, right->local) > 0;
  };
  return test->operation == Opcode::equal &&
         (matches(test->first, test->second) || matches(test->second, test->first));
}

/// As in `event.status == self` or `event.card.type == 'attack'`.
bool compares_event_with_constant(const Expr* test) {
  if (test->operation != Opcode::equal || !is_constant(test->second)) {
    return false;
  }
  const Expr* read = test->first->operation == Opcode::card_type ? test->first->first : test->first;
  return read->operation == Opcode::event_slot;
}

/// One entry of `triggers`, `modifiers` or `replacements`.
class RuleCompiler {
 public:
  RuleCompiler(Linker& linker, const Host& host, RuleHolder& holder, const Json& json,
               std::string key)
      : linker_(linker), host_(host), holder_(holder), json_(json), key_(std::move(key)) {}

  void compile_trigger() {
    const bool is_after = json_.find("after") != nullptr;
    if (is_after == (json_.find("before") != nullptr)) {
      linker_.error(json_.where(), "a trigger needs exactly one of 'after' and 'before'",
                    R"(for example "after": "attack")");
    }
    Rule shared = begin_rule();
    read_limits(shared);
    shared.defer = json_["defer"].boolean().value_or(false);
    shared.final = json_["final"].boolean().value_or(false);
    for_each_action(is_after ? "after" : "before", false, [&](Action& action, Scope& scope) {
      Rule rule = shared;
      scope.sees_results = is_after;
      compile_condition(rule, scope);
      rule.body = compile_body(scope, json_["effects"]);
      (is_after ? action.after : action.before).rules.push_back(std::move(rule));
    });
  }

  void compile_replacement() {
    Rule shared = begin_rule();
    read_limits(shared);
    for_each_action("on", false, [&](Action& action, Scope& scope) {
      Rule rule = shared;
      compile_condition(rule, scope);
      rule.operand = compile_key(scope, json_, "redirect", kUnit);
      if (rule.operand != nullptr && &action == linker_.program.built_ins.hp_loss) {
        linker_.error(json_["redirect"].where(), "hp_loss cannot be redirected",
                      "cancel it, and \"lose_hp\" to the other unit");
      }
      rule.body = compile_body(scope, json_["effects"]);
      action.replacements.rules.push_back(std::move(rule));
    });
  }

  void compile_modifier() {
    constexpr std::array<std::string_view, 5> kOps{"add", "multiply", "set", "at_least", "at_most"};
    const auto is_given = [&](std::string_view key) { return json_.find(key) != nullptr; };
    const auto place = std::ranges::find_if(kOps, is_given) - kOps.begin();
    if (std::ranges::count_if(kOps, is_given) != 1) {
      linker_.error(json_.where(),
                    "a modifier needs exactly one of add, multiply, set, at_least and at_most");
      return;
    }
    Rule shared = begin_rule();
    shared.op = static_cast<Op>(place + 1);
    shared.stage = static_cast<int>(json_["stage"].integer().value_or(100 * (place + 1)));
    for_each_action("on", true, [&](Action& action, Scope& scope) {
      Rule rule = shared;
      scope.is_pure = true;
      rule.param = modified_param(action);
      compile_condition(rule, scope);
      rule.operand = convert_to_number(scope, compile(scope, json_[kOps.at(place)]));
      action.modifiers.rules.push_back(std::move(rule));
    });
  }

 private:
  Rule begin_rule() {
    const bool on_cards = holder_.held_by == Rule::HeldBy::card;
    if (holder_.rule_set.presence == 0) {
      holder_.rule_set = holder_.held_by == Rule::HeldBy::battle && !holder_.is_passing
                             ? RuleSet{0, kAlwaysPresent}
                             : linker_.add_rule_set();
    }
    const Json* zones = json_.find("zones");
    if (zones != nullptr && (!on_cards || host_.is_instance)) {
      linker_.error(zones->where(), "only the rules of a card, relic or potion have zones");
    }
    const Status& status = linker_.program.statuses[host_.status];
    return {.held_by = holder_.held_by,
            .rule_set = holder_.rule_set,
            .stacks = host_.is_instance ? linker_.program.variables[status.instance_stacks].slot
                                        : status.slot,
            .zones = zones != nullptr ? zones_named(linker_, *zones) : host_.zones,
            .follows_card = zones == nullptr && host_.has_default_zones,
            .priority = static_cast<int>(json_["priority"].integer().value_or(0)),
            .rank = key_,

            .definition = host_.definition,
            .site = &json_};
  }

  void read_limits(Rule& rule) {
    const Variable::Lasts per = parse_lasts(json_["per"].text());
    const auto counter = [&](bool wanted, std::string_view name, Variable::Lasts lasts) -> Slot {
      if (!wanted) {
        return 0;
      }
      const Value index = holder_.variables.emplace_back(
          linker_.add_variable({.on = storage_of(host_),
                                .lasts = lasts,
                                .min = 0,
                                .key = fmt::format("{}/{}", key_, name)}));
      return linker_.program.variables[index].slot;
    };
    rule.limits.limit = read_count(linker_, json_, "limit");
    rule.limits.every = read_count(linker_, json_, "every");
    rule.limits.cooldown = read_count(linker_, json_, "cooldown");
    rule.limits.any = rule.limits.limit > 0 || rule.limits.every > 0 || rule.limits.cooldown > 0;
    rule.limits.fired_count = counter(rule.limits.limit > 0, "fired", per);
    rule.limits.match_count = counter(rule.limits.every > 0, "matches", per);
    rule.limits.ready_turn =
        counter(rule.limits.cooldown > 0, "ready_turn", Variable::Lasts::battle);
    if (json_.find("per") != nullptr && rule.limits.limit == 0 && rule.limits.every == 0) {
      linker_.error(json_["per"].where(), "'per' goes with 'limit' or 'every'");
    }
  }

  template <typename Compile>
  void for_each_action(std::string_view key, bool is_modifier, Compile compile_for) {
    constexpr std::array kHooked{Section::actions, Section::values};
    for (const Json& id : one_or_more(json_[key])) {
      const Value index = id.is_string() ? linker_.require(kHooked, id.text(), id.where()) : 0;
      if (index == 0) {
        continue;
      }
      Action& action = *linker_.program.actions[index];
      const BuiltIns& built_ins = linker_.program.built_ins;
      const bool is_value = action.definition->section == Section::values ||
                            &action == built_ins.trigger || action.verb == verb_row("repeat") ||
                            action.verb == verb_row("multiplier");
      if (!is_callable(action) && !is_heard_only(action) && !(is_value && is_modifier)) {
        linker_.error(id.where(), fmt::format(fmt::runtime(is_value ? "'{}' takes only modifiers"
                                                                    : "no rule can name '{}'"),
                                              id.text()));
        continue;
      }
      Scope scope{.linker = linker_, .host = host_, .event = &action};
      compile_for(action, scope);
    }
  }

  Slot modified_param(const Action& action) {
    const Json* named = json_.find("param");
    std::vector<std::string_view> names;
    for (Slot slot = kFirstParam; slot < action.params_end(); ++slot) {
      if (action.at(slot).type == kInteger) {
        if (named == nullptr || named->text() == action.at(slot).name) {
          return slot;
        }
        names.push_back(action.at(slot).name);
      }
    }
    linker_.error(
        (named != nullptr ? *named : json_["on"]).where(),
        fmt::format("'{}' has no whole-number parameter{}", action.definition->id,
                    named != nullptr ? fmt::format(" '{}'", named->text()) : " to modify"),
        named != nullptr ? suggest(named->text(), names) : "");
    return kFirstParam;
  }

  /// Moves a common clause to its own field of the filter, where it is cheaper to test. False if
  /// the clause is none of those.
  bool take_out(Rule& rule, const Expr* test, const Action& action) const {
    if (test->operation == Opcode::truth && test->first->operation == Opcode::event_slot &&
        test->first->value == action.card_slot) {
      return rule.filter.needs_card = true;
    }
    if (rule.filter.event_test == nullptr && compares_event_with_constant(test)) {
      rule.filter.event_test = test;
      return true;
    }
    if (holder_.held_by == Rule::HeldBy::battle) {
      return false;
    }
    if (holder_.held_by == Rule::HeldBy::card && equates(test, action.card_slot, {kSelf})) {
      return rule.filter.only_own_card = true;
    }
    for (const auto owner : {Rule::Owner::is_source, Rule::Owner::is_target}) {
      if ((rule.filter.owner == Rule::Owner::anyone || rule.filter.owner == owner) &&
          equates(test, owner == Rule::Owner::is_source ? kSource : kTarget, {kOwner, kSource})) {
        rule.filter.owner = owner;
        return true;
      }
    }
    return false;
  }

  void compile_condition(Rule& rule, Scope& scope) {
    const Action& action = *scope.event;
    if (action.phase && holder_.held_by != Rule::HeldBy::battle && action.aim != Aim::none &&
        !json_["anyone"].boolean().value_or(false)) {
      rule.filter.owner = Rule::Owner::is_target;
    }
    const Json* condition = json_.find("if");
    const Result<Syntax> syntax = parse_expression(condition != nullptr ? *condition : Json{true});
    if (condition == nullptr || !syntax) {
      linker_.faults.insert(linker_.faults.end(), syntax.errors().begin(), syntax.errors().end());
      return;
    }
    std::vector<const Syntax*> clauses;
    gather_clauses(*syntax, clauses);
    for (const Syntax* clause : clauses) {
      const Expr* test = compile_as(scope, *clause, kBoolean);
      rule.clauses.push_back({test, clause->source});
      const bool has_rolled =
          rule.filter.condition != nullptr && rule.filter.condition->traits.rolls;
      if (has_rolled || !take_out(rule, test, action)) {
        rule.filter.condition = rule.filter.condition == nullptr
                                    ? test
                                    : linker_.add({.operation = Opcode::logical_and,
                                                   .first = rule.filter.condition,
                                                   .second = test,
                                                   .type = kBoolean});
      }
    }
  }

  Linker& linker_;
  const Host& host_;
  RuleHolder& holder_;
  const Json& json_;
  std::string key_;
};

/// A pack of format 1 may have a variable of its own whose name std took later. Of those, a game
/// with runs means std's if it lasts the run, as `gold` does.
bool hides_std_variable(const Linker& linker, const Json::Member& entry,
                        const Definition& declared) {
  constexpr std::array<std::string_view, 3> kOfFirstRelease{"energy", "discount", "turn_discount"};
  constexpr std::array<std::string_view, 1> kNotOfRuns{"user"};
  if (declared.pack->id != "std" || entry.key != declared.id) {
    return false;
  }
  if (declared.body["lasts"].text() == "run" && std::ranges::count(kNotOfRuns, entry.key) == 0) {
    return linker.program.content.all(Section::runs).empty();
  }
  return std::ranges::count(kOfFirstRelease, entry.key) == 0 &&
         (linker.format_at(entry.where) < 2 || entry.key == "tile");
}

void declare_own_variable(Linker& linker, Host& host, RuleHolder& holder, const Json::Member& entry,
                          bool shown) {
  Variable variable = read_variable(linker, entry.value);
  variable.on = storage_of(host);
  variable.key = fmt::format("{}/vars/{}", host.key, entry.key);
  variable.shown_as = shown ? linker.keep(entry.key) : "";
  const Value index = linker.add_variable(std::move(variable));
  host.variables[entry.key] = holder.variables.emplace_back(index);
  linker.own_variables.emplace_back(index, entry.where);
}

}  // namespace

std::vector<InitialValue> compile_vars(Linker& linker, Host& host, RuleHolder& holder,
                                       const Json& vars, bool shown) {
  std::vector<InitialValue> initial_values;
  for (const Json::Member* entry : members_by_key(vars)) {
    const auto own = host.variables.find(entry->key);
    const Definition* declared = linker.find(Section::variables, entry->key, entry->where);
    Value index = own != host.variables.end() ? own->second : 0;
    if (index == 0 && declared != nullptr && !hides_std_variable(linker, *entry, *declared) &&
        shown && !entry->value.is_object()) {
      index = linker.number(*declared);
    }
    if (index == 0 || linker.program.variables[index].on != storage_of(host)) {
      declare_own_variable(linker, host, holder, *entry, shown);
      continue;
    }
    const Host nothing;
    Scope scope{.linker = linker, .host = nothing};
    initial_values.push_back(
        {index, compile_as(scope, entry->value, {linker.program.variables[index].type})});
  }
  return initial_values;
}

void compile_rules(Linker& linker, const Host& host, RuleHolder& holder, const Json& body,
                   const Json& overrides) {
  const auto each = [&](std::string_view list, void (RuleCompiler::*compile_one)()) {
    int place = 0;
    for (const Json& json : (overrides.find(list) != nullptr ? overrides : body)[list].items()) {
      // The place has a fixed width, so that these keys sort as the list does.
      RuleCompiler compiler{linker, host, holder, json,
                            fmt::format("{}/{}/{:05}", host.key, list, place++)};
      if (json.is_object()) {
        (compiler.*compile_one)();
      }
    }
  };
  each("triggers", &RuleCompiler::compile_trigger);
  each("modifiers", &RuleCompiler::compile_modifier);
  each("replacements", &RuleCompiler::compile_replacement);
}

std::vector<Value> compile_keywords(Linker& linker, const Host& host, RuleHolder& holder,
                                    const Json& ids) {
  std::vector<Value> keywords;
  for (const Json& id : ids.items()) {
    const Value index = linker.require(Section::keywords, id);
    if (index == 0 || std::ranges::count(keywords, index) > 0) {
      continue;
    }
    keywords.push_back(index);
    const Definition& keyword = *linker.program.keywords[index].definition;
    if (host.is == Host::Is::card) {
      linker.program.keywords[index].on_cards = true;
      continue;
    }
    Host borrowed{host.is, host.status, host.definition,
                  fmt::format("{}/~{}", host.key, keyword.full_id)};
    borrowed.moves = host.moves;
    borrowed.zones = host.zones;
    borrowed.has_default_zones = host.has_default_zones;
    borrowed.is_instance = host.is_instance;
    compile_vars(linker, borrowed, holder, keyword.body["vars"], false);
    compile_rules(linker, borrowed, holder, keyword.body);
  }
  return keywords;
}

void read_zones(Linker& linker, Host& host, const Json& body,
                std::initializer_list<Value> defaults) {
  const Json* zones = body.find("zones");
  host.has_default_zones = zones == nullptr;
  host.zones = zones != nullptr ? zones_named(linker, *zones) : 0;
  for (const Value zone : defaults) {
    host.zones |= zones == nullptr ? bit(zone) : 0;
  }
}

int read_count(Linker& linker, const Json& object, std::string_view key) {
  const Value count = object[key].integer().value_or(0);
  if (count < 0) {
    linker.error(object[key].where(), fmt::format("'{}' cannot be negative", key));
  } else if (object[key].integer() == 0 &&
             (key == "limit" || key == "every" || key == "max_streak")) {
    linker.error(object[key].where(), fmt::format("'{}' must be at least 1", key),
                 "leave it out to have none");
  }
  return static_cast<int>(std::clamp<Value>(count, 0, kMaxNumber));
}

}  // namespace cardtree::compiler
