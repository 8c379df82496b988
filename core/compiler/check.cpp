#include "core/compiler/check.hpp"

#include <fmt/core.h>

#include <set>

#include "core/compiler/battle_compiler.hpp"
#include "core/compiler/definitions.hpp"
#include "core/compiler/loops.hpp"
#include "core/compiler/run_compiler.hpp"
#include "core/compiler/secret_compiler.hpp"
#include "core/content/schema.hpp"

namespace cardtree {
namespace compiler {
namespace {

bool stands_alone(const Content& content, const Definition& battle) {
  return battle.body.find("heroes") != nullptr || party_for(content, battle) == nullptr;
}

void check_foreign_moves(Linker& linker) {
  std::set<std::string_view> known;
  for (const UnitDef& unit : linker.program.units) {
    for (const Move& move : unit.moves) {
      known.insert(linker.program.move_names[move.name].text);
    }
  }
  const std::vector<std::string_view> names{known.begin(), known.end()};
  for (const auto& [name, where] : linker.foreign_moves) {
    if (!known.contains(name)) {
      linker.error(where, fmt::format("no unit has a move '{}'", name), suggest(name, names));
    }
  }
}

using Words = std::set<std::string_view>;

void add_words(const Json& json, Words& words) {
  words.insert(json.text());
  for (const Json& item : json.items()) {
    add_words(item, words);
  }
  for (const Json::Member& member : json.members()) {
    words.insert(member.key);
    add_words(member.value, words);
  }
}

/// A gauntlet may offer any card, relic or potion that it names or whose keyword it names.
bool is_offered(const Words& in_gauntlets, const Definition& definition) {
  return in_gauntlets.contains(definition.id) || in_gauntlets.contains(definition.full_id) ||
         std::ranges::any_of(definition.body["keywords"].items(),
                             [&](const Json& id) { return in_gauntlets.contains(id.text()); });
}

/// A pack with no battle and no run is a library, whose definitions are there for others to use.
void warn_of_unused(Linker& linker) {
  const Content& content = linker.program.content;
  std::set<const Pack*> games;
  for (const Section section : {Section::battles, Section::runs}) {
    for (const Definition* game : content.all(section)) {
      games.insert(game->pack);
    }
  }
  Words in_gauntlets;
  for (const Definition* gauntlet : content.all(Section::gauntlets)) {
    add_words(gauntlet->body, in_gauntlets);
  }
  for (const Definition* definition : linker.program.definitions) {
    if (games.contains(definition->pack) && !linker.is_used(*definition) &&
        definition->body.find("heroes") == nullptr && !is_offered(in_gauntlets, *definition)) {
      linker.warn(
          definition->where,
          fmt::format("the {} '{}' is never used", singular(definition->section), definition->id),
          "no battle or other definition names it");
    }
  }
  std::set<std::pair<const SourceFile*, std::uint32_t>> read;
  for (const auto& [index, where] : linker.own_variables) {
    if (linker.read_variables.contains(index)) {
      read.emplace(where.file.get(), where.offset);
    }
  }
  for (const auto& [index, where] : linker.own_variables) {
    if (read.emplace(where.file.get(), where.offset).second) {
      linker.warn(where, "this variable is never read",
                  "read it as self.NAME, or check its spelling against \"variables\"");
    }
  }
}

}  // namespace
}  // namespace compiler

void check_rules(const Content& content, Diagnostics& faults) {
  rules::Program everything{content};
  compiler::Linker linker{everything, faults};
  if (!compiler::link_built_ins(linker)) {
    return;
  }
  std::vector<const Json*> setups;
  for (const Section section : kRulesSections) {
    for (const Definition* definition : content.all(section)) {
      if (section == Section::runs) {
        setups.push_back(&definition->body);
        compiler::check_run(linker, *definition);
      } else if (section == Section::battles && compiler::stands_alone(content, *definition)) {
        setups.push_back(&definition->body);
        compiler::compile_battle(linker, definition, {});
      } else if (section != Section::gauntlets) {
        linker.include(*definition);
      }
    }
  }
  compiler::compile_pending(linker);
  compiler::compile_secrets(linker, setups);
  compiler::check_foreign_moves(linker);
  if (!has_errors(faults)) {
    compiler::check_pools_of_runs(linker);
    compiler::warn_of_unused(linker);
  }
  compiler::warn_of_loops(linker);
}

}  // namespace cardtree
