#pragma once

#include <string>

#include "core/text/string_table.hpp"

namespace cardtree::text {

std::string unit_name(const StringTable& strings, const Snapshot& snapshot, UnitId id);
std::string card_name(const StringTable& strings, const Snapshot::Card& card);
Text log_line(const StringTable& strings, const ActionTree& tree, NodeIndex index,
              const Snapshot& after);

}  // namespace cardtree::text
