#include "core/compiler/battle_compiler.hpp"

#include <fmt/core.h>

#include "core/base/members.hpp"
#include "core/compiler/rule_compiler.hpp"
#include "core/compiler/unit_compiler.hpp"

namespace cardtree::compiler {
namespace {

std::vector<Value> compile_row(Linker& linker, const Json& row, Section section) {
  const std::array sections{section,
                            section == Section::heroes ? Section::enemies : Section::heroes};
  std::vector<Value> units;
  for (const Json& entry : row.items()) {
    const Json& id = entry.is_object() ? entry["id"] : entry;
    const Definition* own = linker.find(section, id.text(), id.where());
    Value index = id.is_null() ? 0
                               : linker.require(std::span{sections}.first(own != nullptr ? 1 : 2),
                                                id.text(), id.where());
    if (index == 0 && !(entry.is_object() && id.is_null())) {
      continue;
    }
    // Each place of the party has its own entry, so that `adjust` can change one hero's cards.
    if (entry.is_object() || section == Section::heroes) {
      UnitDef unit = compile_unit(linker, linker.program.units[index].definition,
                                  entry.is_object() ? &entry : nullptr,
                                  fmt::format("{} {}", singular(section), units.size()));
      index = linker.program.units.count();
      linker.program.units.push_back(std::move(unit));
    }
    units.push_back(index);
  }
  if (row.is_array() && row.items().empty()) {
    linker.error(row.where(), fmt::format("a battle needs at least one {}", singular(section)));
  }
  return units;
}

void adjust_deck(Linker& linker, const Json::Member& entry) {
  Program& program = linker.program;
  const Value def = linker.require(sections_of(Kind::card_def), entry.key, entry.where);
  Value copies = std::clamp<Value>(entry.value.integer().value_or(0), -kMaxNumber, kMaxCards + 1);
  if (def == 0 || program.heroes.empty()) {
    return;
  }
  const Section section = program.cards[def].definition->section;
  const Value zone =
      section == Section::relics ? program.built_ins.relics : program.built_ins.potions;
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
  Host host{Host::Is::battle, 0, battle, "battle"};
  RuleHolder holder;
  program.initial_values = compile_vars(linker, host, holder, keys["vars"], true);
  compile_rules(linker, host, holder, keys.lower, keys.upper);
  compile_keywords(linker, host, holder, keys["keywords"]);
  program.heroes = compile_row(linker, keys["heroes"], Section::heroes);
  program.enemies = compile_row(linker, keys["enemies"], Section::enemies);
  if (program.heroes.size() + program.enemies.size() > kMaxUnits) {
    linker.error(keys["enemies"].where(),
                 fmt::format("a battle is limited to {} units", kMaxUnits));
  }
  for (const Json::Member* entry : members_by_key(keys["adjust"])) {
    adjust_deck(linker, *entry);
  }
}

}  // namespace cardtree::compiler
