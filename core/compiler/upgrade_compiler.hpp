#pragma once

#include "core/compiler/rule_compiler.hpp"

namespace cardtree::compiler {

CardDef::Target parse_target(const std::string& key);

/// Fills `levels` from the card's `upgrades`. Its own keywords, target and `max_level` must be set.
void compile_upgrades(Linker& linker, const Host& host, RuleHolder& holder, CardDef& card);

/// Reports effects that need a target at every level, if the card lacks one at some.
void check_upgraded_targets(Linker& linker, const CardDef& card);

}  // namespace cardtree::compiler
