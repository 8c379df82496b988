#pragma once

#include <optional>
#include <string>
#include <vector>

#include "view/ui/hud/hud_cache.hpp"
#include "view/ui/hud/hud_state.hpp"

namespace cardtree::gui {

/// The page for the choice that is waiting. None in a battle, and for a choice that has no
/// branches, which a picker shows.
std::optional<RoomPage> room_page(const Scene& scene, HudCache& cache);
/// The items of a branch, for an option of that page that `opens`.
Picker branch_picker(const Scene& scene, HudCache& cache, const RoomPage::Option& branch);

/// The map, turned to where the party is.
MapPage map_page(const RunStatus& run);
/// Shows later floors, or earlier ones, as far as there are any.
void scroll_map(MapPage& map, const RunStatus& run, int floors);
/// Whether the run waits for a way on its map.
bool waits_for_way(const Scene& scene, const HudCache& cache);
/// The act's name; else "Act 2", or the name of a run that has only one.
std::string act_name(const Scene& scene, const HudCache& cache);

/// The lasting deck of the hero who is shown, wherever its cards lie.
std::vector<Snapshot::Card> run_deck(const Scene& scene);

}  // namespace cardtree::gui
