#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/text.hpp"
#include "view/workbench/editing/battle_history.hpp"

/// Commands that set a situation up, and saving that situation as a test.
namespace cardtree::view {

/// The cards, relics, potions, statuses and enemies that have each word of the query in their id,
/// section, name or text, in any letter case. Those with it in their id or name come first.
std::vector<const Definition*> search_content(const Content& content, const Writer& writer,
                                              std::string_view query);

/// Gives a standing unit a card, relic, potion or status, or adds an enemy to the enemies' row.
Command add_command(const Definition& definition, const Snapshot& state, UnitId unit, int count);
/// Sets "hp", "block" or a variable such as "energy". HP above the maximum raises that too.
Command set_command(const Snapshot& state, UnitId unit, std::string_view field, int value);

/// A file of tests with one scenario: the commands up to a tree, its actions and the values after.
Json situation_as_test(const BattleHistory& history, std::size_t tree, const std::string& name);
/// Writes it to a new file in the pack's `tests/`, and returns that.
Result<std::filesystem::path> save_as_test(const BattleHistory& history, std::size_t tree,
                                           const std::string& name, const Pack& pack);

}  // namespace cardtree::view
