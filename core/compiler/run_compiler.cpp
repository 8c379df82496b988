#include "core/compiler/run_compiler.hpp"

#include <fmt/core.h>

#include "core/compiler/battle_compiler.hpp"
#include "core/compiler/effect_compiler.hpp"
#include "core/compiler/rule_compiler.hpp"
#include "core/rules/keys.hpp"

namespace cardtree::compiler {
namespace {

/// Effects that a run does as a hero. They have no target.
Body compile_as_hero(Linker& linker, const Host& host, const Json& effects) {
  Scope scope{.linker = linker, .host = host};
  return compile_body(scope, effects);
}

/// Rules that the battle holds only for a while, as an act's or a room's are.
RuleSet compile_passing_rules(Linker& linker, Host& host, const Json& body) {
  RuleHolder holder{.is_passing = true};
  if (!compile_vars(linker, host, holder, body["vars"], false).empty()) {
    linker.error(body["vars"].where(), "these can only be variables of its own",
                 R"(give another variable its value with "set")");
  }
  compile_rules(linker, host, holder, body);
  return holder.rule_set;
}

ActDef compile_act(Linker& linker, const Host& run, const Json& act, const Json& map, Value place) {
  Host host = run;
  host.key = fmt::format("{}/acts/{:03}", run.key, place);
  ActDef linked{.pools = compile_given_pools(linker, act["pools"])};
  linked.rule_set = compile_passing_rules(linker, host, act);
  linked.start = compile_as_hero(linker, host, act["start"]);
  if (map.is_null()) {
    linker.error(act.is_null() ? run.definition->where : act.where(),
                 act.is_null() ? "a run needs a 'map', or 'acts'" : "an act needs a 'map'",
                 R"(for example "map": {"floors": 8})");
  } else {
    linked.map = compile_map(linker, map);
  }
  return linked;
}

/// Turns on the levels up to `level`: their rules join the run's, and their `start` follows its
/// own.
void compile_difficulty(Linker& linker, const Host& run, const Json& levels, Value level,
                        RunDef& linked) {
  for (Value place = 0; place < level; ++place) {
    const Json& entry = levels.items()[static_cast<std::size_t>(place)];
    Host host = run;
    host.key = fmt::format("{}/difficulties/{:03}", run.key, place);
    RuleHolder holder;
    compile_rules(linker, host, holder, entry);
    linked.starts.push_back(compile_as_hero(linker, host, entry["start"]));
  }
  const Value variable = linker.require_in_std(Section::variables, "difficulty");
  const Host nothing;
  Scope scope{.linker = linker, .host = nothing};
  linker.program.initial_values.push_back({variable, constant(scope, kInteger, level, {})});
}

void compile_heroes(Linker& linker, Layers keys, RunDef& linked) {
  Program& program = linker.program;
  compile_party(linker, keys);
  constexpr Value kUsualGold = 50;
  const Host nothing;
  Scope scope{.linker = linker, .host = nothing};
  const InitialValue gold{linker.require_in_std(Section::variables, "gold"),
                          keys["gold"].is_null() ? constant(scope, kInteger, kUsualGold, {})
                                                 : compile_as(scope, keys["gold"], kInteger)};
  for (const Value hero : program.heroes) {
    UnitDef& def = program.units[hero];
    // It goes first, so that a hero's own `vars` replace it.
    def.initial_values.insert(def.initial_values.begin(), gold);
    for (DeckEntry& entry : def.deck) {
      entry.zone =
          entry.zone == program.built_ins.draw_pile ? program.run_built_ins.deck : entry.zone;
    }
    const Layers own{def.entry != nullptr ? *def.entry : kNoKeys,
                     def.definition != nullptr ? def.definition->body : kNoKeys};
    linked.hero_pools.push_back(compile_given_pools(linker, own["pools"]));
  }
}

void compile_run_at(Linker& linker, const Definition& run, Layers keys, Value level) {
  Program& program = linker.program;
  link_run_built_ins(linker);
  begin_root(linker, keys);

  RunDef linked;
  Host host{Host::Is::battle, 0, &run, key_of(run)};
  RuleHolder holder;
  program.initial_values = compile_vars(linker, host, holder, keys["vars"], true);
  compile_rules(linker, host, holder, keys.lower, keys.upper);
  compile_keywords(linker, host, holder, keys["keywords"]);
  compile_heroes(linker, keys, linked);
  linked.pools = compile_given_pools(linker, keys["pools"]);
  linked.starts.push_back(compile_as_hero(linker, host, keys["start"]));
  compile_difficulty(linker, host, keys["difficulties"], level, linked);
  for (const Json& act : keys["acts"].items()) {
    const Json& map = act.find("map") != nullptr ? act["map"] : keys["map"];
    linked.acts.push_back(compile_act(linker, host, act, map, linked.acts.count()));
  }
  if (linked.acts.empty()) {
    linked.acts.push_back(compile_act(linker, host, kNoKeys, keys["map"], 0));
  }
  linker.runs.push_back(linked);
  program.run = std::move(linked);
}

Value difficulty_of(Linker& linker, const Definition& run, Layers keys) {
  const Value most = std::ssize(keys["difficulties"].items());
  const Value level = read_count(linker, keys.with("difficulty"), "difficulty");
  if (level > most) {
    linker.error(keys["difficulty"].where(),
                 fmt::format("the run '{}' has no difficulty {}; they go from 0 to {}", run.id,
                             level, most));
  }
  return std::min(level, most);
}

const PoolContents& contents_in(const Program& program, const RunDef& run, const ActDef& act,
                                Value pool) {
  for (const auto* given :
       {&act.pools, run.hero_pools.empty() ? nullptr : run.hero_pools.data(), &run.pools}) {
    if (given == nullptr) {
      continue;
    }
    if (const auto found = std::ranges::find(*given, pool, &PoolContents::pool);
        found != given->end()) {
      return *found;
    }
  }
  return program.pools[pool].contents;
}

void check_pools_of_act(Linker& linker, const RunDef& run, const ActDef& act) {
  const Program& program = linker.program;
  const auto check = [&](Value index, bool has_battle) {
    const RoomDef& room = program.rooms[index];
    std::vector<Value> pools = linker.pools_of_rooms[index];
    if (room.fight_pool != 0 && !has_battle) {
      pools.push_back(room.fight_pool);
    }
    for (const Value pool : pools) {
      if (contents_in(program, run, act, pool).entries.empty()) {
        const std::string& id = program.pools[pool].definition->id;
        linker.error(
            act.map.where,
            fmt::format("the room '{}' on this map picks from the pool '{}', which is empty",
                        room.definition->id, id),
            fmt::format(R"(give the run or the act "pools": {{"{}": [...]}})", id));
      }
    }
  };
  for (const MapNode& node : act.map.written.nodes) {
    check(node.room, node.battle != 0);
  }
  for (const Placement& placement : act.map.placements) {
    // A room with a condition is left off a generated map when it has nothing to give.
    if (program.rooms[placement.room].condition == nullptr) {
      check(placement.room, false);
    }
  }
}

}  // namespace

void link_run_built_ins(Linker& linker) {
  RunBuiltIns& built_ins = linker.program.run_built_ins;
  if (built_ins.start_run != nullptr) {
    return;
  }
  const auto action = [&](std::string_view id) {
    return linker.program.actions[linker.require_in_std(Section::actions, id)];
  };
  built_ins = {.start_run = action("start_run"),
               .start_act = action("start_act"),
               .enter_room = action("enter_room"),
               .visit = action("visit"),
               .start_fight = action("start_fight"),
               .leave_battle = action("leave_battle"),
               .give_rewards = action("give_rewards"),
               .deck = linker.require_in_std(Section::zones, "deck"),
               .offers = linker.require_in_std(Section::zones, "offers"),
               .removed = linker.require_in_std(Section::zones, "dropped"),
               .in_deck = linker.require_in_std(Section::variables, "in_deck"),
               .floor = linker.require_in_std(Section::variables, "floor"),
               .act = linker.require_in_std(Section::variables, "act")};
}

void compile_run(Linker& linker, const Definition& run, Layers keys) {
  compile_run_at(linker, run, keys, difficulty_of(linker, run, keys));
}

void check_run(Linker& linker, const Definition& run) {
  const Json& body = run.body;
  if (const Definition* twin = linker.find(Section::battles, run.full_id, run.where)) {
    linker.error(run.where, fmt::format("a battle is called '{}' too", twin->id),
                 "commands take either id, so give one of them another");
  }
  difficulty_of(linker, run, {kNoKeys, body});
  compile_run_at(linker, run, {kNoKeys, body}, std::ssize(body["difficulties"].items()));
  for (const Json& id : body["hero_options"].items()) {
    if (const Value hero = linker.require(Section::heroes, id); hero != 0) {
      compile_given_pools(linker, linker.program.units[hero].definition->body["pools"]);
    }
  }
}

void check_pools_of_runs(Linker& linker) {
  for (const RunDef& run : linker.runs) {
    for (const ActDef& act : run.acts) {
      check_pools_of_act(linker, run, act);
    }
  }
}

void compile_room(Linker& linker, const Definition& room) {
  link_run_built_ins(linker);
  const Json& body = room.body;
  const Value index = linker.number_of(room);
  Host host{Host::Is::battle, 0, &room, key_of(room)};
  RoomDef linked{.definition = &room,
                 .for_each_hero = body["for_each_hero"].boolean().value_or(false)};
  linked.rule_set = compile_passing_rules(linker, host, body);
  for (const Json& id : body["keywords"].items()) {
    linked.keywords.push_back(linker.require(Section::keywords, id));
  }
  Scope pure{.linker = linker, .host = host, .is_pure = true};
  linked.condition = compile_key(pure, body, "if", kBoolean);
  linked.fight_pool = linker.require(Section::pools, body["fight"]);
  if (linked.fight_pool != 0 && linker.program.pools[linked.fight_pool].kind != Kind::battle) {
    linker.error(body["fight"].where(),
                 fmt::format("'{}' is no pool of battles", body["fight"].text()));
  }
  linker.picked_pools.clear();
  linked.effects = compile_as_hero(linker, host, body["effects"]);
  linked.rewards = compile_as_hero(linker, host, body["rewards"]);
  linker.pools_of_rooms[index] = linker.picked_pools;
  linker.program.rooms[index] = std::move(linked);
}

}  // namespace cardtree::compiler
