#pragma once

#include <cstdint>
#include <string>

namespace cardtree::test {

/// The sections of a pack whose cards, moves, statuses and relics are drawn at random from the
/// whole language, with a battle `b` for one hero or two.
std::string generated_pack(std::uint64_t seed);

}  // namespace cardtree::test
