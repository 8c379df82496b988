#include "view/actors/read_actors.hpp"

#include <fmt/core.h>

#include "core/content/schema.hpp"
#include "view/assets/names.hpp"
#include "view/assets/written_sheets.hpp"
#include "view/effects/effect_table.hpp"

namespace cardtree::view {
namespace {

std::vector<PartEffect> read_state_effects(const Json& holder, const Assets& assets,
                                           ValueReader& reader) {
  std::vector<const Json*> expressions;
  find_effect_expressions(holder, expressions);
  for (const Json* expression : expressions) {
    reader.error(expression->where(), "a state belongs to no action, so this must be a number",
                 "for an expression, put the effect in a part of an animation");
  }
  return read_effects(holder, assets, reader);
}

constexpr int kLeastUpdateMs = 16;

std::vector<std::string> names_in(const Json& json) {
  std::vector<std::string> names;
  for (const Json& name : one_or_many(json)) {
    names.push_back(name.text());
  }
  return names;
}

ActorState read_state(const Json::Member& entry, const Assets& assets, ValueReader& reader) {
  const Json& json = entry.value;
  return {
      .name = entry.key,
      .clips = json["clip"].is_null() ? std::vector{entry.key} : names_in(json["clip"]),
      .loop = json["loop"].boolean().value_or(false),
      .when = word_in<Rest>(json["when"], kRestWords),
      .priority = reader.whole(json["priority"], -1'000'000, 1'000'000).value_or(0),
      .restart = json["restart"].boolean().value_or(false),
      .min_ms = reader.ms(json["min_ms"]).value_or(0),
      .fade_ms = reader.ms(json["fade_ms"]).value_or(0),
      .enter = read_state_effects(json["enter"], assets, reader),
      .update = read_state_effects(json["update"], assets, reader),
      .exit = read_state_effects(json["exit"], assets, reader),
      .update_every = reader.whole(json["update"]["every"], kLeastUpdateMs, kMaxMs).value_or(0)};
}

/// The state of that name, or all of them for "*". Reports any other name.
std::vector<std::string> states_named(const StateMachine& machine, std::string_view name,
                                      const Location& where, ValueReader& reader) {
  if (const ActorState* state = machine.find(name)) {
    return {state->name};
  }
  std::vector<std::string_view> all;
  all.reserve(machine.states.size());
  for (const ActorState& state : machine.states) {
    all.emplace_back(state.name);
  }
  if (name == "*") {
    return {all.begin(), all.end()};
  }
  reader.error(where, fmt::format("the state machine has no state '{}'", name), suggest(name, all));
  return {};
}

void read_transitions(const Json& table, StateMachine& machine, ValueReader& reader) {
  for (const Json::Member& row : table.members()) {
    std::vector<std::string> next;
    for (const Json& name : one_or_many(row.value)) {
      const auto named = states_named(machine, name.text(), name.where(), reader);
      next.insert(next.end(), named.begin(), named.end());
    }
    for (const std::string& from : states_named(machine, row.key, row.where, reader)) {
      ActorState& state = *std::ranges::find(machine.states, from, &ActorState::name);
      state.next.insert(state.next.end(), next.begin(), next.end());
    }
  }
}

}  // namespace

StateMachine read_machine(const Definition& definition, const Assets& assets, ValueReader& reader) {
  StateMachine machine;
  for (const Json::Member& entry : definition.body["states"].members()) {
    machine.states.push_back(read_state(entry, assets, reader));
  }
  std::ranges::sort(machine.states, {}, &ActorState::name);
  read_transitions(definition.body["transitions"], machine, reader);
  if (std::ranges::count(machine.states, Rest::always, &ActorState::when) == 0) {
    reader.error(definition.where,
                 fmt::format("the state machine '{}' has no state of rest", definition.id),
                 R"(give its idle state "when": "always")");
    return StateMachine::minimal();
  }
  return machine;
}

void read_actor(const Json& body, Actor& actor, ValueReader& reader) {
  for (const Json::Member& entry : body["clips"].members()) {
    if (!std::ranges::all_of(one_or_many(entry.value), &Json::is_string)) {
      reader.error(entry.value.where(), "this must be a clip's name, or a list of them");
    }
    for (const std::string& state : states_named(*actor.machine, entry.key, entry.where, reader)) {
      // "*" never takes the place of an entry that names the state.
      if (entry.key != "*" || !actor.renamed_clips.contains(lower_case(state))) {
        actor.renamed_clips[lower_case(state)] = names_in(entry.value);
      }
    }
  }
  actor.scale = reader.real(body["scale"], 0.01F, 100).value_or(Actor::kDefaultScale);
  actor.anchor = reader.pair(body["anchor"]);
  actor.flip = body["flip"].boolean().value_or(false);
  actor.tint = reader.color(body["tint"]).value_or(Color{});
  actor.opacity = reader.real(body["opacity"], 0, 1).value_or(1);
  actor.size = reader.pair(body["size"]);
  if (actor.size && (actor.size->x < 1 || actor.size->y < 1)) {
    reader.error(body["size"].where(), "an actor's width and height must be at least 1");
  }
  actor.sockets = read_sockets(*actor.sheet, body["sockets"], reader);
  actor.ranged = body["ranged"].boolean().value_or(false);
}

void check_clips(const Actor& actor, const Location& where, ValueReader& reader) {
  // A sheet with one frame is a still actor, which needs no clips.
  if (actor.sheet->is_still()) {
    return;
  }
  std::string missing;
  for (const ActorState& state : actor.machine->states) {
    for (const std::string& name : actor.clip_names(state)) {
      const std::string quoted = fmt::format("'{}'", name);
      if (actor.sheet->clip(name) == nullptr && missing.find(quoted) == std::string::npos) {
        missing += (missing.empty() ? "" : ", ") + quoted;
      }
    }
  }
  if (!missing.empty()) {
    reader.warn(where, fmt::format("the actor '{}' has no clip {}", actor.name, missing),
                list_clips(*actor.sheet));
  }
}

}  // namespace cardtree::view
