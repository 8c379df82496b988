#pragma once

#include "core/compiler/unit_compiler.hpp"

/// Compiles runs, and the rooms, pools and maps that they name.
namespace cardtree::compiler {

/// Links what the engine needs for decks and rooms. It does so once, however often it is called.
void link_run_built_ins(Linker& linker);

/// Compiles a run into `Program::run`, with its heroes. `keys` must outlive the program.
void compile_run(Linker& linker, const Definition& run, Layers keys);
/// Compiles all that any hero and any difficulty can make of the run, to find its faults.
void check_run(Linker& linker, const Definition& run);
/// Reports rooms that would pick from an empty pool. Rooms and pools must all be compiled by now.
void check_pools_of_runs(Linker& linker);

void compile_room(Linker& linker, const Definition& room);

/// What a pool's items are, by its `of`.
Kind kind_of_pool(const Definition& pool);
/// Compiles the contents that a pool's own definition gives it.
void compile_pool(Linker& linker, const Definition& pool);
/// Compiles the `pools` key of a run, an act or a hero.
std::vector<PoolContents> compile_given_pools(Linker& linker, const Json& pools);

/// A list of rooms, an object of named rooms, or the rules by which to generate a map.
MapDef compile_map(Linker& linker, const Json& map);

/// The run that a gauntlet stands for, with the heroes that `overrides` gives it, if any.
Json run_of_gauntlet(const Content& content, const Definition& gauntlet, const Json& overrides);

}  // namespace cardtree::compiler
