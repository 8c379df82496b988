#pragma once

#include <algorithm>
#include <vector>

#include "cardtree/json.hpp"

namespace cardtree {

/// An object's members in the order of their keys, so that the order in a file has no effect.
inline std::vector<const Json::Member*> members_by_key(const Json& object) {
  std::vector<const Json::Member*> members;
  members.reserve(object.members().size());
  for (const Json::Member& member : object.members()) {
    members.push_back(&member);
  }
  std::ranges::sort(members, {}, &Json::Member::key);
  return members;
}

}  // namespace cardtree
