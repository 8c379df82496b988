#include "core/compiler/signatures.hpp"

#include <fmt/core.h>

#include "core/base/members.hpp"
#include "core/compiler/flow_forms.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::compiler {
namespace {

struct KindName {
  /// As `type` spells it.
  std::string_view key;
  std::string_view one;
  std::string_view many;
};

constexpr std::array<KindName, static_cast<std::size_t>(Kind::room) + 1> kKindNames{{
    {"", "a fault", "faults"},
    {"", "none", "nothing"},
    {"int", "a number", "numbers"},
    {"", "a number", "numbers"},
    {"bool", "a condition", "conditions"},
    {"unit", "a unit", "units"},
    {"card", "a card", "cards"},
    {"tile", "a tile", "tiles"},
    {"", "a past action", "past actions"},
    {"card_def", "a card's id", "cards' ids"},
    {"unit_def", "a unit's id", "units' ids"},
    {"status", "a status", "statuses"},
    {"keyword", "a keyword", "keywords"},
    {"zone", "a zone", "zones"},
    {"", "a card type", "card types"},
    {"action", "an action", "actions"},
    {"variable", "a variable", "variables"},
    {"move", "a move", "moves"},
    {"side", "a side", "sides"},
    {"battle", "a battle", "battles"},
    {"room", "a room", "rooms"},
}};

Type parse_type(const std::string& key) {
  const bool is_list =
      key == "units" || key == "cards" || key == "card_defs" || key == "tiles" || key == "ints";
  const std::string_view single = std::string_view{key}.substr(0, key.size() - (is_list ? 1 : 0));
  const auto place = std::ranges::find(kKindNames, single, &KindName::key) - kKindNames.begin();
  if (key.empty()) {
    return {Kind::integer};
  }
  return {place < std::ssize(kKindNames) ? static_cast<Kind>(place) : Kind::error, is_list};
}

Aim parse_aim(const std::string& key) {
  for (const Aim aim : {Aim::none, Aim::source, Aim::target}) {
    if (key == aim_key(aim)) {
      return aim;
    }
  }
  return Aim::either;
}

/// Finds the function that carries the action out, and a verb's row.
void bind_function(const Linker& linker, Action& action) {
  const auto built_in = linker.content.built_in.find(action.definition);
  if (built_in == linker.content.built_in.end()) {
    action.run = run_pack_action;
  } else if (built_in->second) {
    action.run = run_game_action;
  } else {
    action.verb = find_verb(action.definition->id);
    assert(action.verb != nullptr && "the engine's definitions are made from the table");
    action.run = action.verb->run;
  }
}

void add_slot(Linker& linker, Action& action, Action::Parameter slot, const Location& where) {
  constexpr std::array<std::string_view, 5> kTaken{"source", "target", "via", "action", "turn"};
  if (action.slots.size() == kMaxSlots) {
    linker.error(where,
                 fmt::format("an action is limited to {} parameters and results", kMaxSlots));
  } else if (find_slot(action, slot.name) != 0) {
    linker.error(where, fmt::format("this action already has a '{}'", slot.name));
  } else if (std::ranges::count(kTaken, slot.name) > 0 || common_effect_keys().find(slot.name)) {
    linker.error(where, fmt::format("'{}' already means something in every action", slot.name),
                 "give it another name");
  } else {
    action.slots.push_back(slot);
  }
}

void read_params(Linker& linker, Action& action) {
  const Definition& definition = *action.definition;
  for (const Json& param : definition.body["params"].items()) {
    const Json& name = param.is_object() ? param["name"] : param;
    const Type type = parse_type(param["type"].text());
    const Value min =
        std::clamp(param["min"].integer().value_or(-kMaxNumber), -kMaxNumber, kMaxNumber);
    add_slot(
        linker, action,
        {name.text(), type, type == Type{Kind::integer} ? min : INT64_MIN, param.find("default"),
         action.verb != nullptr && action.verb->params.all()[action.slots.size()].secret},
        name.where());
  }
  action.param_count = static_cast<Slot>(action.slots.size());
  if (const Slot card = find_slot(action, "card");
      card != kNoCard && action.at(card).type == Type{Kind::card}) {
    action.card_slot = card;
  }
}

void read_results(Linker& linker, Action& action) {
  const Json& results = action.definition->body["results"];
  if (linker.is_built_in(*action.definition)) {
    for (const Json::Member& result : results.members()) {
      add_slot(linker, action, {result.key, parse_type(result.value.text())}, result.where);
    }
    return;
  }
  for (const Json::Member* result : members_by_key(results)) {
    add_slot(linker, action, {result->key, {Kind::integer}}, result->where);
  }
}

/// A value of the type that the recorder writes for an argument of this kind.
Datum::Value blank_value(Kind kind) {
  if (kind == Kind::card) {
    return CardId{};
  }
  if (kind == Kind::variable || kind == Kind::move) {
    return std::string_view{};
  }
  return kind >= Kind::card_def ? Datum::Value{static_cast<const Definition*>(nullptr)} : 0;
}

void prepare_record(Action& action) {
  action.record.blank.action = action.definition;
  for (Slot slot = kFirstParam; slot < action.slots_end(); ++slot) {
    const Action::Parameter& each = action.at(slot);
    const bool is_param = slot < action.params_end();
    if (each.secret || each.type.is_list) {
      continue;
    }
    const Datum blank{is_param ? Datum::Role::argument : Datum::Role::result, each.name,
                      is_param ? blank_value(each.type.kind) : 0};
    (is_param ? action.record.params : action.record.results)
        .push_back({blank, slot, each.type.kind, each.fallback != nullptr});
    if (is_param && slot == kFirstParam) {
      action.record.subject_kind = each.type.kind;
    }
  }
}

}  // namespace

void read_signature(Linker& linker, Action& action) {
  const Definition& definition = *action.definition;
  if (definition.section == Section::values) {
    const Value min = definition.body["min"].integer().value_or(-kMaxNumber);
    action.slots.push_back({"value", {Kind::integer}, std::clamp(min, -kMaxNumber, kMaxNumber)});
    action.param_count = 1;
    action.run = verbs::engine_only;
    return;
  }
  bind_function(linker, action);
  read_params(linker, action);
  read_results(linker, action);
  prepare_record(action);

  action.aim = parse_aim(definition.body["to"].text());
  action.phase = definition.body["phase"].boolean().value_or(false);
  action.is_signal = action.phase && definition.body["effects"].items().empty() &&
                     action.param_count == std::ssize(action.slots);
  action.self_sourced = action.phase || action.aim == Aim::source;
}

Slot find_slot(const Action& action, std::string_view name) {
  const auto found = std::ranges::find(action.slots, name, &Action::Parameter::name);
  return found == action.slots.end()
             ? 0
             : kFirstParam + static_cast<Slot>(found - action.slots.begin());
}

bool is_heard_only(const Action& action) {
  return action.verb != nullptr && action.verb->only_heard;
}

bool is_callable(const Action& action) {
  return action.run != verbs::engine_only && !is_heard_only(action);
}

std::string type_key(const Type& type) {
  return fmt::format("{}{}", kKindNames.at(static_cast<std::size_t>(type.kind)).key,
                     type.is_list ? "s" : "");
}

std::string_view aim_key(Aim aim) {
  switch (aim) {
    case Aim::none:
      return "none";
    case Aim::source:
      return "source";
    case Aim::target:
      return "target";
    case Aim::either:
      break;
  }
  return "";
}

std::string describe(const Type& type) {
  const KindName& name = kKindNames.at(static_cast<std::size_t>(type.kind));
  return type.is_list ? fmt::format("a list of {}", name.many) : std::string{name.one};
}

}  // namespace cardtree::compiler
