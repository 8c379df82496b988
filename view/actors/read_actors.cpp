#include "view/actors/read_actors.hpp"

#include <fmt/core.h>

#include "core/content/schema.hpp"
#include "view/assets/names.hpp"
#include "view/assets/written_sheets.hpp"
#include "view/parts/read_effects.hpp"

namespace cardtree::view {
namespace {

constexpr int kLeastUpdateMs = 16;

std::vector<std::string> names_in(const Json& json) {
  std::vector<std::string> names;
  for (const Json& name : one_or_many(json)) {
    names.push_back(name.text());
  }
  return names;
}

State read_state(const Json::Member& entry, const Assets& assets, Reading& reading) {
  const Json& json = entry.value;
  return {
      .name = entry.key,
      .clips = json["clip"].is_null() ? std::vector{entry.key} : names_in(json["clip"]),
      .loop = json["loop"].boolean().value_or(false),
      .when = word_in<Rest>(json["when"], kRestWords),
      .priority = reading.whole(json["priority"], -1'000'000, 1'000'000).value_or(0),
      .restart = json["restart"].boolean().value_or(false),
      .min_ms = reading.ms(json["min_ms"]).value_or(0),
      .fade_ms = reading.ms(json["fade_ms"]).value_or(0),
      .enter = read_effects(json["enter"], assets, reading),
      .update = read_effects(json["update"], assets, reading),
      .exit = read_effects(json["exit"], assets, reading),
      .update_every = reading.whole(json["update"]["every"], kLeastUpdateMs, kMaxMs).value_or(0)};
}

/// The state of that name, or all of them for "*". Reports any other name.
std::vector<std::string> states_named(const Machine& machine, std::string_view name,
                                      const Location& where, Reading& reading) {
  if (const State* state = machine.find(name)) {
    return {state->name};
  }
  std::vector<std::string_view> all;
  all.reserve(machine.states.size());
  for (const State& state : machine.states) {
    all.emplace_back(state.name);
  }
  if (name == "*") {
    return {all.begin(), all.end()};
  }
  reading.error(where, fmt::format("the state machine has no state '{}'", name),
                suggest(name, all));
  return {};
}

void read_transitions(const Json& table, Machine& machine, Reading& reading) {
  for (const Json::Member& row : table.members()) {
    std::vector<std::string> next;
    for (const Json& name : one_or_many(row.value)) {
      const auto named = states_named(machine, name.text(), name.where(), reading);
      next.insert(next.end(), named.begin(), named.end());
    }
    for (const std::string& from : states_named(machine, row.key, row.where, reading)) {
      State& state = *std::ranges::find(machine.states, from, &State::name);
      state.next.insert(state.next.end(), next.begin(), next.end());
    }
  }
}

}  // namespace

Machine read_machine(const Definition& definition, const Assets& assets, Reading& reading) {
  Machine machine;
  for (const Json::Member& entry : definition.body["states"].members()) {
    machine.states.push_back(read_state(entry, assets, reading));
  }
  std::ranges::sort(machine.states, {}, &State::name);
  read_transitions(definition.body["transitions"], machine, reading);
  if (std::ranges::count(machine.states, Rest::always, &State::when) == 0) {
    reading.error(definition.where,
                  fmt::format("the state machine '{}' has no state of rest", definition.id),
                  R"(give its idle state "when": "always")");
    return Machine::minimal();
  }
  return machine;
}

void read_actor(const Json& body, Actor& actor, Reading& reading) {
  for (const Json::Member& entry : body["clips"].members()) {
    if (!std::ranges::all_of(one_or_many(entry.value), &Json::is_string)) {
      reading.error(entry.value.where(), "this must be a clip's name, or a list of them");
    }
    for (const std::string& state : states_named(*actor.machine, entry.key, entry.where, reading)) {
      // "*" never takes the place of an entry that names the state.
      if (entry.key != "*" || !actor.renamed_clips.contains(lower_case(state))) {
        actor.renamed_clips[lower_case(state)] = names_in(entry.value);
      }
    }
  }
  actor.scale = reading.real(body["scale"], 0.01F, 100).value_or(Actor::kDefaultScale);
  actor.anchor = reading.pair(body["anchor"]);
  actor.flip = body["flip"].boolean().value_or(false);
  actor.tint = reading.color(body["tint"]).value_or(Color{});
  actor.opacity = reading.real(body["opacity"], 0, 1).value_or(1);
  actor.size = reading.pair(body["size"]);
  if (actor.size && (actor.size->x < 1 || actor.size->y < 1)) {
    reading.error(body["size"].where(), "an actor's width and height must be at least 1");
  }
  actor.ranged = body["ranged"].boolean().value_or(false);
}

void check_clips(const Actor& actor, const Location& where, Reading& reading) {
  // A single picture is a still actor on purpose.
  if (actor.sheet->frames.size() == 1) {
    return;
  }
  std::string missing;
  for (const State& state : actor.machine->states) {
    for (const std::string& name : actor.clip_names(state)) {
      const std::string quoted = fmt::format("'{}'", name);
      if (actor.sheet->clip(name) == nullptr && missing.find(quoted) == std::string::npos) {
        missing += (missing.empty() ? "" : ", ") + quoted;
      }
    }
  }
  if (!missing.empty()) {
    reading.warn(where, fmt::format("the actor '{}' has no clip {}", actor.name, missing),
                 list_clips(*actor.sheet));
  }
}

}  // namespace cardtree::view
