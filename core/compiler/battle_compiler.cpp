#include "core/compiler/battle_compiler.hpp"

#include <fmt/core.h>

#include "core/base/members.hpp"
#include "core/compiler/expressions.hpp"
#include "core/compiler/party_compiler.hpp"
#include "core/compiler/rule_compiler.hpp"
#include "core/compiler/settings_compiler.hpp"
#include "core/compiler/unit_compiler.hpp"
#include "core/rules/keys.hpp"

namespace cardtree::compiler {
namespace {

/// An id, or an object of keys with or without one. `key` names it if it needs an entry of its own.
/// 0 after a fault.
Value compile_entry(Linker& linker, const Json& entry, Section section, std::string key) {
  const std::array sections{section,
                            section == Section::heroes ? Section::enemies : Section::heroes};
  const Json& id = entry.is_object() ? entry["id"] : entry;
  const Definition* own = linker.find(section, id.text(), id.where());
  const Value index = id.is_null()
                          ? 0
                          : linker.require(std::span{sections}.first(own != nullptr ? 1 : 2),
                                           id.text(), id.where());
  // Each place of the party has its own entry, so that `adjust` can change one hero's cards.
  if ((index == 0 && !(entry.is_object() && id.is_null())) ||
      (!entry.is_object() && section != Section::heroes)) {
    return index;
  }
  UnitDef unit = compile_unit(linker, linker.program.units[index].definition,
                              entry.is_object() ? &entry : nullptr, std::move(key));
  const bool is_usually_commanded = section == Section::heroes && !linker.program.has_party;
  unit.is_commanded = entry["commanded"].boolean().value_or(is_usually_commanded);
  if (unit.is_commanded && section == Section::heroes && !is_usually_commanded) {
    linker.error(entry["commanded"].where(), "the heroes of a party share its seat");
  }
  linker.program.units.push_back(std::move(unit));
  return linker.program.units.count() - 1;
}

LineUpEntry compile_random_entry(Linker& linker, const Json& entry) {
  const Host nothing;
  Scope scope{.linker = linker, .host = nothing};
  for (const Json::Member& member : entry.members()) {
    if (member.key != "one_of" && member.key != "count") {
      linker.error(member.where, fmt::format("an entry with 'one_of' takes no '{}'", member.key));
    }
  }
  LineUpEntry linked{.options = compile(scope, entry["one_of"], Kind::unit_def)};
  if (linked.options->type.is_list) {
    linked.options = apply(scope, Opcode::random_item, {linked.options->type.kind},
                           linked.options->where, linked.options);
  }
  linked.options = convert(scope, linked.options, {Kind::unit_def});
  if (const Json* count = entry.find("count")) {
    linked.count = compile_range(scope, *count);
  }
  return linked;
}

/// `prefix` keeps the keys of different battles' written-out enemies apart.
std::vector<LineUpEntry> compile_line_up(Linker& linker, std::span<const Json> row,
                                         std::string_view prefix) {
  std::vector<LineUpEntry> enemies;
  for (const Json& entry : row) {
    if (entry.find("one_of") != nullptr) {
      enemies.push_back(compile_random_entry(linker, entry));
    } else if (const Json* count = entry.find("count")) {
      linker.error(count->where(), "'count' goes with 'one_of'",
                   R"(write {"one_of": ["rat"], "count": 3})");
    } else if (const Value def = compile_entry(linker, entry, Section::enemies,
                                               fmt::format("{}enemy {}", prefix, enemies.size()))) {
      enemies.push_back({def});
    }
  }
  return enemies;
}

void check_row(Linker& linker, const Json& row, Section section, std::size_t others) {
  if (row.is_array() && row.items().empty()) {
    linker.error(row.where(), fmt::format("a battle needs at least one {}", singular(section)));
  } else if (row.items().size() + others > kMaxUnits) {
    linker.error(row.where(), fmt::format("a battle is limited to {} units", kMaxUnits));
  }
}

/// Adds the seats of a battle's enemies to those of its heroes.
void seat_enemies(Linker& linker) {
  Program& program = linker.program;
  bool follows_a_pick = false;
  std::uint16_t index = 0;
  for (const LineUpEntry& entry : program.enemies) {
    const UnitDef& def = program.units[entry.unit_def];
    if (def.is_commanded && follows_a_pick) {
      linker.error(def.entry->where(),
                   "an enemy that takes commands must come before any 'one_of'");
    } else if (def.is_commanded) {
      program.seats.push_back({Side::enemy, index});
    }
    follows_a_pick = follows_a_pick || entry.options != nullptr;
    ++index;
  }
}

void adjust_deck(Linker& linker, const Json::Member& entry) {
  Program& program = linker.program;
  const Value def = linker.require(sections_of(Kind::card_def), entry.key, entry.where);
  Value copies = std::clamp<Value>(entry.value.integer().value_or(0), -kMaxNumber, kMaxCards + 1);
  if (def == 0 || program.heroes.empty()) {
    return;
  }
  const Section section = program.cards[def].definition->section;
  Value zone = section == Section::relics ? program.built_ins.relics : program.built_ins.potions;
  if (section == Section::abilities) {
    zone = linker.require_in_std(Section::zones, "abilities");
  }
  if (copies > 0) {
    program.units[program.heroes[0]].deck.push_back(
        {def, copies, 0, section == Section::cards ? program.built_ins.draw_pile : zone});
  }
  for (const Value hero : program.heroes) {
    for (DeckEntry& held : program.units[hero].deck) {
      const Value taken = held.card_def == def ? std::clamp<Value>(-copies, 0, held.count) : 0;
      held.count -= taken;
      copies += taken;
    }
  }
  if (copies < 0) {
    linker.error(entry.where,
                 fmt::format("the heroes have fewer copies of '{}' than that", entry.key));
  }
}

}  // namespace

void compile_battle(Linker& linker, const Definition* battle, const Json& overrides) {
  Program& program = linker.program;
  const Layers keys{overrides, battle != nullptr ? battle->body : kNoKeys};
  begin_root(linker, keys);
  Host host{Host::Is::battle, 0, battle, "battle"};
  RuleHolder holder;
  program.initial_values = compile_vars(linker, host, holder, keys["vars"], true);
  compile_rules(linker, host, holder, keys.lower, keys.upper);
  compile_keywords(linker, host, holder, keys["keywords"]);
  compile_party(linker, keys);
  if (!program.settings.is_endless || !keys["enemies"].items().empty()) {
    check_row(linker, keys["enemies"], Section::enemies, program.heroes.size());
  }
  program.enemies = compile_line_up(linker, keys["enemies"].items(), "");
  seat_enemies(linker);
  check_first_tiles(linker, program.settings.board, program.heroes, program.enemies);
}

void begin_root(Linker& linker, Layers keys) {
  linker.program.has_party = !keys["party"].is_null() && keys["party"].boolean() != false;
  linker.program.settings = compile_settings(linker, keys, {});
}

const Json* party_for(const Content& content, const Definition& battle) {
  const auto& runs = content.all(Section::runs);
  const auto run = std::ranges::find(runs, battle.pack, &Definition::pack);
  return run != runs.end() ? (*run)->body.find("heroes") : nullptr;
}

void compile_party(Linker& linker, Layers keys) {
  std::vector<Value>& heroes = linker.program.heroes;
  if (keys["heroes"].is_null()) {
    linker.error((keys.lower.is_null() ? keys.upper : keys.lower).where(),
                 "a battle needs 'heroes'", "only a pack that has a run may leave them out");
  }
  check_row(linker, keys["heroes"], Section::heroes, linker.program.has_party ? 1 : 0);
  heroes.clear();
  if (linker.program.has_party) {
    compile_party_seat(linker, keys["party"]);
  }
  for (const Json& entry : keys["heroes"].items()) {
    if (const Value def =
            compile_entry(linker, entry, Section::heroes, fmt::format("hero {}", heroes.size()))) {
      heroes.push_back(def);
    }
  }
  std::vector<UnitId>& seats = linker.program.seats;
  seats.clear();
  for (std::size_t index = 0; index < heroes.size(); ++index) {
    if (linker.program.units[heroes[index]].is_commanded) {
      seats.push_back({Side::hero, static_cast<std::uint16_t>(index)});
    }
  }
  if (seats.empty() && !heroes.empty()) {
    linker.error(keys["heroes"].where(), "at least one hero must take commands");
  }
  for (const Json::Member* entry : members_by_key(keys["adjust"])) {
    adjust_deck(linker, *entry);
  }
}

void compile_battle_of_run(Linker& linker, const Definition& battle) {
  const Json& body = battle.body;
  Host host{Host::Is::battle, 0, &battle, key_of(battle)};
  RuleHolder holder{.is_passing = true};
  BattleDef linked{&battle, host.key};
  linked.initial_values = compile_vars(linker, host, holder, body["vars"], true);
  compile_rules(linker, host, holder, body);
  compile_keywords(linker, host, holder, body["keywords"]);
  linked.rule_set = holder.rule_set;
  linked.settings = compile_settings(linker, {kNoKeys, body}, linker.program.settings);
  if (!linked.settings.is_endless || !body["enemies"].items().empty()) {
    check_row(linker, body["enemies"], Section::enemies, 1);
  }
  linked.enemies = compile_line_up(linker, body["enemies"].items(), host.key + '/');
  for (const Json& entry : body["enemies"].items()) {
    if (entry["commanded"].boolean().value_or(false)) {
      linker.error(entry["commanded"].where(), "in a run, only the heroes take commands",
                   "give this enemy moves, or play the battle by itself");
    }
  }
  linker.program.battles[linker.number_of(battle)] = std::move(linked);
}

Value compile_unnamed_battle(Linker& linker, const Json& enemies) {
  const std::span<const Json> row =
      enemies.is_array() ? std::span{enemies.items()} : std::span{&enemies, 1};
  check_row(linker, enemies, Section::enemies, 1);
  BattleDef linked;
  for (const Json& id : row) {
    if (!id.is_string()) {
      linker.error(id.where(), "expected the id of an enemy in quotes",
                   "for anything more, write a battle");
    } else if (const Value def = compile_entry(linker, id, Section::enemies, "")) {
      linked.enemies.push_back({def});
      linked.key += (linked.key.empty() ? "" : "+") + linker.program.units[def].definition->full_id;
    }
  }
  Array<BattleDef>& battles = linker.program.battles;
  const Value place = std::ranges::find(battles, linked.key, &BattleDef::key) - battles.begin();
  if (place == battles.count()) {
    battles.push_back(std::move(linked));
  }
  return place;
}

}  // namespace cardtree::compiler
