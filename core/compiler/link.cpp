#include "core/compiler/link.hpp"

#include <fmt/core.h>

#include <set>

#include "core/compiler/battle_compiler.hpp"
#include "core/compiler/definitions.hpp"
#include "core/compiler/effect_compiler.hpp"
#include "core/compiler/opt_ins.hpp"
#include "core/compiler/optimiser.hpp"
#include "core/compiler/run_compiler.hpp"
#include "core/compiler/secret_compiler.hpp"
#include "core/compiler/summon_compiler.hpp"
#include "core/content/schema.hpp"
#include "core/rules/setup.hpp"
#include "core/rules/verb.hpp"

namespace cardtree::compiler {
namespace {

void check_sizes(Linker& linker) {
  const Program& program = linker.program;
  const std::size_t largest =
      std::max({program.cards.size(), program.units.size(), program.unit_row.size(),
                program.card_row.size(), program.battles.size(), program.rooms.size(),
                program.pools.size(), program.keywords.size()});
  if (largest > kMaxLinked) {
    linker.error(
        {}, fmt::format("a battle is limited to reaching {} definitions of one kind", kMaxLinked));
  }
  if (program.zones.size() - 1 > kMaxZones) {
    linker.error({}, fmt::format("a battle is limited to {} zones", kMaxZones));
  }
}

void sort_hooks(Program& program) {
  for (Action& action : program.action_store) {
    for (Hook* hook : {&action.modifiers, &action.replacements, &action.before, &action.after}) {
      std::ranges::sort(hook->rules, [](const Rule& left, const Rule& right) {
        return std::tie(left.param, left.stage, right.priority, left.rank) <
               std::tie(right.param, right.stage, left.priority, right.rank);
      });
      for (const Rule& rule : hook->rules) {
        hook->presence |= rule.rule_set.presence;
      }
    }
    action.heard_before =
        action.modifiers.presence | action.replacements.presence | action.before.presence;
    action.is_tested = action.verb != nullptr && action.verb->is_possible != nullptr &&
                       (action.verb->is_always_tested || program.engine.tile != 0);
    action.heard_before |= action.is_tested ? kAlwaysPresent : 0;
    // The verb of `play_card` fires its `after` triggers itself, before the card is cast.
    if (&action != program.built_ins.play_card) {
      action.heard_after = action.after.presence | (action.has_history ? kAlwaysPresent : 0);
    }
  }
}

/// The indexes of a table's entries, sorted by a key, so that no order depends on the linking.
template <typename Entry, typename Key>
std::vector<Value> sorted_indexes(const Array<Entry>& table, Key key) {
  std::vector<Value> indexes;
  for (Value index = 1; index < table.count(); ++index) {
    indexes.push_back(index);
  }
  std::ranges::sort(indexes, {}, [&](Value index) { return key(table[index]); });
  return indexes;
}

/// Where two zones or variables would be shown by one name, the later pack's takes its full one.
void settle_shown_names(Linker& linker) {
  Program& program = linker.program;
  const auto load_order = [&](const Definition* definition) {
    return definition != nullptr ? linker.content.author_of(definition->where) : SIZE_MAX;
  };
  program.zones[0].blank_arrival = {.kind = Change::Kind::card_move, .field = "zone"};
  std::set<std::string_view> zones;
  for (const Value index : sorted_indexes(program.zones, [&](const Zone& zone) {
         return std::pair{load_order(zone.definition), zone.definition->full_id};
       })) {
    Zone& zone = program.zones[index];
    zone.shown_as = zones.insert(zone.shown_as).second ? zone.shown_as : zone.definition->full_id;
    zone.blank_arrival = {
        .kind = Change::Kind::card_move, .field = "zone", .to_name = zone.shown_as};
    if (zone.playable) {
      program.playable_zones.push_back(index);
    }
  }
  std::set<std::tuple<On, Value, std::string_view>> taken{{On::battle, 0, "turn"},
                                                          {On::battle, 0, "result"}};
  for (const Value index : sorted_indexes(program.variables, [&](const Variable& variable) {
         const bool is_fixed = &variable <= &program.variables[kKeptLevelVariable];
         return std::tuple{!is_fixed, load_order(variable.definition), variable.key};
       })) {
    Variable& variable = program.variables[index];
    const bool clashes = taken.contains({variable.on, 0, variable.shown_as});
    const bool is_own_of_unit =
        variable.definition == nullptr && index > kKeptLevelVariable && variable.on == On::unit;
    if (clashes && !variable.shown_as.empty()) {
      variable.shown_as = variable.key;
    } else if (!is_own_of_unit) {
      taken.insert({variable.on, variable.card_def, variable.shown_as});
    }
  }
}

void resolve_deck_variables(Program& program) {
  for (UnitDef& unit : program.units) {
    for (std::vector<DeckEntry>* entries : {&unit.deck, &unit.piles}) {
      for (DeckEntry& entry : *entries) {
        for (const auto& [key, value] : entry.vars) {
          const auto found = std::ranges::find(program.variables, key, &Variable::key);
          if (found != program.variables.end() && found->type <= Kind::boolean) {
            entry.initial_values.push_back({found - program.variables.begin(), value});
          }
        }
      }
    }
  }
}

void gather_actions(const Block& effects, std::set<Value>& found,
                    std::vector<const Block*>& unread) {
  for (const Effect& effect : effects) {
    if (const Action* action = effect.call.prototype.action;
        action != nullptr && found.insert(action->index).second) {
      unread.push_back(&action->body.effects);
    }
    unread.insert(unread.end(), {&effect.body, &effect.otherwise});
    for (const Branch& branch : effect.branches) {
      unread.push_back(&branch.effects);
    }
  }
}

/// Comes before the optimiser, which drops effects that cannot happen in this battle.
void list_actions_of_moves(Program& program) {
  for (UnitDef& unit : program.units) {
    for (Move& move : unit.moves) {
      std::set<Value> found;
      for (std::vector<const Block*> unread{&move.body.effects}; !unread.empty();) {
        const Block* effects = unread.back();
        unread.pop_back();
        gather_actions(*effects, found, unread);
      }
      move.actions.assign(found.begin(), found.end());
    }
  }
}

void set_depth_limits(Program& program, Value deepest) {
  // Together these keep a command that is never checked within 64 KB of stack.
  constexpr Value kUncheckedDepth = 10;
  constexpr Value kUncheckedLevels = 100;
  program.deepest = deepest;
  program.depth_limit = std::min<Value>(kMaxDepth, kMaxNestedDepth / deepest);
  program.checked_depth = std::min(kUncheckedDepth, kUncheckedLevels / deepest);
}

/// The engine performs these actions, and keeps these variables, only where something links them.
void note_optional_parts(Linker& linker) {
  Program& program = linker.program;
  BuiltIns& built_ins = program.built_ins;
  built_ins.battle_end = program.actions[linker.linked_in_std(Section::actions, "battle_end")];
  built_ins.idle = program.actions[linker.linked_in_std(Section::actions, "idle")];
  const auto variable = [&](std::string_view id) {
    return linker.linked_in_std(Section::variables, id);
  };
  program.engine = {.tile = variable("tile"),
                    .commanded_by = variable("commanded_by"),
                    .user = variable("user"),
                    .lingers = variable("lingers"),
                    .revives_in = variable("revives_in")};
  for (BattleDef& battle : program.battles) {
    if (battle.definition == nullptr) {
      battle.settings = program.settings;
    }
  }
}

/// The keys of the battle or run, with the overrides in place of its own.
Json setup_of(const Content& content, const Definition* root, const Json& overrides) {
  Json setup = Json::object();
  if (root != nullptr) {
    setup = root->section == Section::gauntlets ? run_of_gauntlet(content, *root, overrides)
                                                : root->body;
  }
  for (const Json::Member& member : overrides.members()) {
    setup.erase(member.key);
    setup.members().push_back(member);
  }
  return setup;
}

void finish(Linker& linker) {
  Program& program = linker.program;
  link_opt_ins(linker);
  set_depth_limits(program, linker.deepest);
  note_optional_parts(linker);
  sort_hooks(program);
  hook_reveals(program);
  program.statuses_in_order = sorted_indexes(
      program.statuses, [](const Status& status) { return status.definition->full_id; });
  for (std::vector<Value>* indexes : {&program.turn_variables, &program.run_variables}) {
    std::ranges::sort(*indexes, {}, [&](Value index) -> const std::string& {
      return program.variables[index].key;
    });
  }
  resolve_summoned_vars(linker);

  settle_shown_names(linker);
  resolve_deck_variables(program);
  std::ranges::sort(program.definitions, [](const Definition* left, const Definition* right) {
    return std::tie(left->section, left->full_id) < std::tie(right->section, right->full_id);
  });
  list_actions_of_moves(program);
  optimise(program, linker.has_levels);
  program.with_heroes = place_heroes_ahead(program);
}

void compile_sandbox(Linker& linker) {
  const Host host{Host::Is::unit};
  for (const Json& effects : linker.program.sandbox) {
    Scope scope{.linker = linker, .host = host, .has_target = true};
    linker.program.sandbox_body = compile_body(scope, effects);
  }
}

}  // namespace

Result<Encounter> link(const Content& content, LinkRequest request) {
  auto program = std::make_shared<Program>(content);
  program->battle = request.battle;
  program->overrides = std::move(request.overrides);
  program->sandbox = std::move(request.sandbox);
  const Definition* root = request.battle;
  const bool is_run = root != nullptr && root->section != Section::battles;
  if (root != nullptr && !is_run && Layers{program->overrides, root->body}["heroes"].is_null()) {
    if (const Json* party = party_for(content, *root)) {
      program->overrides.set("heroes", *party);
    }
  }
  program->setup = setup_of(content, root, program->overrides);
  Diagnostics faults;
  if (!program->overrides.is_null()) {
    check_schema(program->overrides.is_object() ? program->setup : program->overrides,
                 *schema_of(is_run ? Section::runs : Section::battles), faults);
  } else if (request.battle == nullptr) {
    faults.push_back({"no battle was named"});
  }
  Linker linker{*program, faults};
  if (!has_errors(faults) && link_built_ins(linker)) {
    if (!is_run) {
      compile_battle(linker, root, program->overrides);
    } else if (root->section == Section::gauntlets) {
      compile_run(linker, *root, {program->setup, kNoKeys});
    } else {
      compile_run(linker, *root, {program->overrides, root->body});
    }
    compile_sandbox(linker);
    compile_pending(linker);
    compile_secrets(linker, std::array<const Json*, 1>{&program->setup});
    if (root != nullptr && std::ranges::count(program->definitions, root) == 0) {
      program->definitions.push_back(root);
    }
    check_sizes(linker);
  }
  if (has_errors(faults)) {
    std::erase_if(faults, [](const Diagnostic& each) { return each.severity != Severity::error; });
    return faults;
  }
  finish(linker);
  return Encounter{std::move(program)};
}

}  // namespace cardtree::compiler
