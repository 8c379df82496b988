#pragma once

#include <string>

#include "core/text/phrasebook.hpp"

namespace cardtree::text {

std::string unit_name(const Phrasebook& book, const Snapshot& snapshot, UnitId id);
std::string card_name(const Phrasebook& book, const Snapshot::Card& card);
Text log_line(const Phrasebook& book, const ActionTree& tree, NodeIndex index,
              const Snapshot& after);

}  // namespace cardtree::text
