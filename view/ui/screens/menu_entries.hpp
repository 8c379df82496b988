#pragma once

#include <vector>

#include "cardtree/battle.hpp"
#include "view/theme/theme.hpp"

namespace cardtree::gui {

/// What the theme lists, each once. All battles go by `look.order`, by their place in a gauntlet,
/// and by id.
std::vector<const Definition*> menu_entries(const Content& content, const view::MenuStyle& menu);
/// A gauntlet's own list. A run's hero, or null for its party, and then its `hero_options`. For a
/// battle with one hero, every hero who has a deck; if it has a board or its own turns, of that
/// hero's pack.
std::vector<const Definition*> heroes_for(const Content& content, const Definition& entry);
/// A section's definitions, less those of an earlier game that the menu does not list.
std::vector<const Definition*> codex_entries(const Content& content, const view::MenuStyle& menu,
                                             Section section);
/// What links a run with this hero, who may be null, at this level.
Json run_overrides(const Content& content, const Definition& run, const Definition* hero,
                   int difficulty);
/// The run, the battle, or a gauntlet's first.
Result<Encounter> opening_encounter(const Content& content, const Definition& entry,
                                    const Definition* hero);

}  // namespace cardtree::gui
