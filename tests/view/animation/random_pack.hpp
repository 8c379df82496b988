#pragma once

#include <cstdint>
#include <string>

namespace cardtree::test {

/// The sections of a pack with random rules and the battle `duel`. Its cards and relics each name
/// an animation with their own id.
std::string random_rules(std::uint64_t seed);
/// Random animations for those rules, and for every action that std animates.
std::string random_animations(std::uint64_t seed);

}  // namespace cardtree::test
