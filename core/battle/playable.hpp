#pragma once

#include <string_view>

#include "cardtree/content.hpp"

namespace cardtree {

/// The battle, else the run, else the gauntlet, that has this id.
Result<const Definition*> require_playable(const Content& content, std::string_view id,
                                           const Location& where = {});

}  // namespace cardtree
