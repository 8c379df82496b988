#include "core/compiler/effect_compiler.hpp"

#include <fmt/core.h>

#include "core/compiler/flow_forms.hpp"
#include "core/compiler/purposes.hpp"
#include "core/compiler/signatures.hpp"
#include "core/content/suggestions.hpp"
#include "core/rules/effects.hpp"

namespace cardtree::compiler {
namespace {

const Schema* flow_form_named(std::string_view key) {
  const auto forms = flow_forms();
  const auto found =
      std::ranges::find_if(forms, [&](const Schema& form) { return form.keys[0].name == key; });
  return found == forms.end() ? nullptr : &*found;
}

Effect::Form form_named(std::string_view key) {
  auto form = Effect::Form::stop;
  while (key_of(form) != key) {
    assert(form != Effect::Form::branch && "each schema in flow_forms.cpp has a form");
    form = static_cast<Effect::Form>(static_cast<int>(form) - 1);
  }
  return form;
}

/// The type of each item, or a fault if it is no list.
Type items_of(Scope& scope, const Expr* list) {
  if (!list->type.is_list && !is_failed(list) && list->type.kind != Kind::none) {
    return failed(scope, list->where,
                  fmt::format("expected a list here, but this is {}", describe(list->type)))
        ->type;
  }
  return {list->type.kind, false, list->type.action};
}

/// Ids written out in a list are cards, unless the first is only known as something else.
const Expr* compile_options(Scope& scope, const Json& list) {
  const Result<Syntax> syntax = parse_expression(list);
  const Syntax* leftmost = syntax ? &*syntax : nullptr;
  while (leftmost != nullptr && leftmost->kind != Syntax::Kind::list &&
         !leftmost->operands.empty()) {
    leftmost = leftmost->operands.data();
  }
  if (leftmost != nullptr && !leftmost->operands.empty()) {
    const Syntax& first = leftmost->operands[0];
    for (const Kind kind : {Kind::card_def, Kind::status, Kind::unit_def, Kind::keyword, Kind::zone,
                            Kind::room, Kind::battle}) {
      if (scope.linker.find(sections_of(kind), first.text, first.where) != nullptr) {
        return compile(scope, *syntax, kind);
      }
    }
  }
  return compile(scope, list);
}

void compile_loop(Scope& scope, const Json& json, Effect& effect, const Type& item, Traits traits) {
  static const Json kIt{"it"};
  const Json* name = json.find("as");
  const std::size_t place = scope.locals.size();
  const Slot zeroed_end = scope.zeroed_end;
  effect.local = bind_name(scope, name != nullptr ? *name : kIt, {.type = item, .traits = traits});
  scope.zeroed_end = zeroed_end;
  if (name == nullptr && effect.form == Effect::Form::repeat) {
    scope.locals[place].name.clear();
  }
  const int target_uses = scope.target_uses;
  effect.body = compile_effects(scope, json["effects"]);
  if (item == kUnit && !scope.locals[place].is_read && scope.target_uses > target_uses) {
    scope.linker.warn(
        json["for"].where(), "these effects go to the same target in every round",
        fmt::format(R"(add "to": "{}" to reach each unit in turn)", scope.locals[place].name));
  }
  scope.locals[place].name.clear();
}

void compile_let(Scope& scope, const Json& json, Effect& effect) {
  const Json* value = json.find("be");
  const Scope::Local* earlier = scope.find(json["let"].text());
  if (earlier != nullptr && earlier->is_variable && value != nullptr) {
    const std::size_t place = earlier - scope.locals.data();
    effect.local = earlier->slot;
    effect.subject = compile_as(scope, *value, Type{earlier->type});
    scope.locals[place].traits |= effect.subject->traits;
    return;
  }
  effect.subject = value != nullptr ? compile_options(scope, *value) : failed(scope, json.where());
  effect.local = bind_name(
      scope, json["let"],
      {.type = effect.subject->type, .traits = effect.subject->traits, .is_variable = true});
}

/// Whether a player can be shown something of this kind as an option.
bool can_be_picked(Kind kind, bool takes_numbers) {
  return kind == Kind::room || kind == Kind::battle ||
         (kind != Kind::past_event && kind <= Kind::card_type &&
          (takes_numbers || kind >= Kind::unit));
}

void compile_choose(Scope& scope, const Json& json, Effect& effect) {
  effect.subject = compile_options(scope, json["choose"]);
  Type picked = items_of(scope, effect.subject);
  if (!can_be_picked(picked.kind, true)) {
    failed(scope, effect.subject->where,
           fmt::format("a player cannot be asked for {}", describe(picked)));
  }
  Question& question = effect.question;
  question.min = compile_key(scope, json, "min", kInteger);
  question.max = compile_key(scope, json, "max", kInteger);
  if (const Json* count = json.find("count")) {
    if (question.min != nullptr || question.max != nullptr) {
      failed(scope, count->where(), "give either 'count', or 'min' and 'max'");
    }
    question.min = question.max = compile_as(scope, *count, kInteger);
  } else if (question.min != nullptr || question.max != nullptr) {
    question.min = question.min != nullptr ? question.min : constant(scope, kInteger, 0, {});
    question.max =
        question.max != nullptr ? question.max : constant(scope, kInteger, kMaxNumber, {});
  }
  picked.is_list = question.max != nullptr && picked.kind != Kind::error;
  effect.local = bind_name(scope, json["as"], {.type = picked, .traits = {.rolls = true}});
}

/// A branch to choose that is offered once for each item of a list.
Branch compile_branch_for_each(Scope& scope, const Json& json) {
  static const Json kIt{"it"};
  Branch branch{.site = &json, .items = compile_options(scope, json["for"])};
  const Type item = items_of(scope, branch.items);
  if (item.kind != Kind::error && item.kind != Kind::none && !can_be_picked(item.kind, false)) {
    failed(scope, branch.items->where,
           fmt::format("a branch cannot be offered for {}", describe(item)));
  }
  const std::size_t place = scope.locals.size();
  branch.local = bind_name(scope, json.find("as") != nullptr ? json["as"] : kIt,
                           {.type = item, .traits = {.rolls = true}});
  branch.test = compile_key(scope, json, "if", kBoolean);
  branch.effects = compile_effects(scope, json["effects"]);
  scope.locals[place].name.clear();
  return branch;
}

void compile_branches(Scope& scope, const Json& branches, Effect& effect) {
  if (branches.is_array() && branches.items().empty()) {
    scope.linker.error(branches.where(), "this needs at least one branch");
  }
  for (const Json& branch : branches.items()) {
    if (effect.form == Effect::Form::choose_one && branch.find("for") != nullptr) {
      effect.branches.push_back(compile_branch_for_each(scope, branch));
      continue;
    }
    if (effect.form == Effect::Form::choose_one && branch.is_object() &&
        branch.find("label") == nullptr) {
      scope.linker.error(branch.where(), "a branch to choose needs 'label'",
                         "What the player sees.");
    }
    const Expr* test = effect.form == Effect::Form::random
                           ? compile_weight(scope, branch.find("weight"))
                           : compile_key(scope, branch, "if", kBoolean);
    effect.branches.push_back({test, compile_effects(scope, branch["effects"]), &branch});
  }
}

Effect compile_flow(Scope& scope, const Json& json, const Schema& schema) {
  check_schema(json, schema, scope.linker.faults);
  const std::string_view key = schema.keys[0].name;
  const Json& value = json[key];
  Effect effect{form_named(key)};
  effect.question.chooser =
      schema.find("by") != nullptr ? compile_key(scope, json, "by", kUnit) : nullptr;
  switch (effect.form) {
    case Effect::Form::branch:
    case Effect::Form::loop:
      effect.subject = compile_as(scope, value, kBoolean);
      effect.body =
          compile_effects(scope, json[effect.form == Effect::Form::loop ? "effects" : "then"]);
      effect.otherwise = compile_effects(scope, json["else"]);
      break;
    case Effect::Form::repeat:
      effect.subject = compile_as(scope, value, kInteger);
      compile_loop(scope, json, effect, kInteger, {});
      break;
    case Effect::Form::for_each:
      effect.subject = compile_options(scope, value);
      compile_loop(scope, json, effect, items_of(scope, effect.subject), effect.subject->traits);
      break;
    case Effect::Form::let:
      compile_let(scope, json, effect);
      break;
    case Effect::Form::batch:
    case Effect::Form::defer:
      effect.body = compile_effects(scope, value);
      effect.local = scope.next_slot;
      break;
    case Effect::Form::choose:
      compile_choose(scope, json, effect);
      break;
    case Effect::Form::stop:
      if (value.boolean() == false) {
        scope.linker.error(
            value.where(), "'stop' takes only true",
            R"(to stop on a condition, write {"if": ..., "then": [{"stop": true}]})");
      }
      break;
    case Effect::Form::random:
    case Effect::Form::choose_one:
      compile_branches(scope, value, effect);
      break;
    case Effect::Form::plain_call:
    case Effect::Form::call:
    case Effect::Form::signal:
      assert(false && "a call is no flow form");
  }
  return effect;
}

/// Whether an action's definition has a parameter of this name.
bool takes_key(const Definition& action, std::string_view key) {
  return std::ranges::any_of(action.body["params"].items(), [&](const Json& param) {
    return (param.is_object() ? param["name"] : param).text() == key;
  });
}

void report_no_action(Scope& scope, const Json& json) {
  std::vector<std::string_view> names;
  for (const Schema& form : flow_forms()) {
    names.push_back(form.keys[0].name);
  }
  for (const Definition* action : scope.linker.program.content.all(Section::actions)) {
    if (!can_suggest()) {
      names.clear();
      break;
    }
    names.emplace_back(action->id);
  }
  const Json::Member* culprit = nullptr;
  std::string hint;
  for (const Json::Member& member : json.members()) {
    if (common_effect_keys().find(member.key) == nullptr && !hint.starts_with("did you mean")) {
      const std::string own = suggest(member.key, names);
      if (culprit == nullptr || own.starts_with("did you mean")) {
        culprit = &member;
        hint = own;
      }
    }
  }
  if (culprit == nullptr) {
    scope.linker.error(json.where(), "this effect names no action", R"(for example {"attack": 6})");
  } else if (scope.linker.find(Section::statuses, culprit->key, culprit->where) != nullptr) {
    scope.linker.error(culprit->where, fmt::format("'{}' is a status, not an action", culprit->key),
                       fmt::format(R"(write {{"apply": "{}", "stacks": 1}})", culprit->key));
  } else {
    scope.linker.error(culprit->where, fmt::format("unknown action '{}'", culprit->key), hint);
  }
}

/// The keys that name an action or flow form, and are not a parameter of another such key.
std::vector<const Json::Member*> naming_keys(const Scope& scope, const Json& json) {
  const auto action_of = [&](const Json::Member& member) {
    return scope.linker.find(Section::actions, member.key, member.where);
  };
  std::vector<const Json::Member*> keys;
  for (const Json::Member& member : json.members()) {
    if (flow_form_named(member.key) == nullptr && action_of(member) == nullptr) {
      continue;
    }
    const bool is_parameter = std::ranges::any_of(json.members(), [&](const Json::Member& other) {
      const Schema* form = flow_form_named(other.key);
      const Definition* action = action_of(other);
      return &other != &member &&
             (form != nullptr ? form->find(member.key) != nullptr
                              : action != nullptr && takes_key(*action, member.key));
    });
    if (!is_parameter) {
      keys.push_back(&member);
    }
  }
  return keys;
}

std::optional<Effect> compile_effect(Scope& scope, const Json& json) {
  constexpr std::size_t kMostKeys = 32;
  if (!json.is_object() || json.members().size() > kMostKeys) {
    scope.linker.error(json.where(),
                       "an effect must be an object with an action and its parameters",
                       R"(for example {"attack": 6})");
    return std::nullopt;
  }
  const std::vector<const Json::Member*> keys = naming_keys(scope, json);
  if (keys.empty()) {
    report_no_action(scope, json);
    return std::nullopt;
  }
  if (keys.size() > 1) {
    scope.linker.error(keys[1]->where,
                       fmt::format("an effect has one action, but this has '{}' and '{}'",
                                   keys[0]->key, keys[1]->key),
                       json.find("if") != nullptr ? R"(write {"if": ..., "then": [{...}]})"
                                                  : "give each its own { ... } in the list");
    return std::nullopt;
  }
  const Json::Member& named = *keys[0];
  const Schema* form = flow_form_named(named.key);
  Effect effect = form != nullptr ? compile_flow(scope, json, *form)
                                  : compile_call(scope, json, named,
                                                 scope.linker.action(*scope.linker.find(
                                                     Section::actions, named.key, named.where)));
  effect.site = &json;
  effect.home = scope.host.definition;
  return effect;
}

}  // namespace

Slot bind_name(Scope& scope, const Json& name, Scope::Local local, Slot slots) {
  const Result<Syntax> syntax = parse_expression(name);
  if (name.is_string() && (!syntax || syntax->kind != Syntax::Kind::name)) {
    scope.linker.error(name.where(), fmt::format("'{}' cannot be a name", name.text()),
                       "use letters, digits and _");
  }
  scope.next_slot = std::max(scope.next_slot, scope.scratch_end);
  local.name = name.text();
  local.slot = take_slots(scope, slots, name.where());
  scope.zeroed_end = scope.next_slot;
  return scope.locals.emplace_back(std::move(local)).slot;
}

Block compile_effects(Scope& scope, const Json& effects) {
  Block block;
  scope.linker.deepest = std::max(scope.linker.deepest, ++scope.nesting);
  for (const Json& json : effects.items()) {
    if (std::optional<Effect> effect = compile_effect(scope, json)) {
      block.push_back(std::move(*effect));
    }
  }
  --scope.nesting;
  find_purposes(block);
  return block;
}

Body compile_body(Scope& scope, const Json& effects) {
  Block block = compile_effects(scope, effects);
  return {std::move(block), scope.zeroed_end};
}

}  // namespace cardtree::compiler
