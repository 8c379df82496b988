#include "view/workbench/editing/merge.hpp"

#include <algorithm>
#include <string>

namespace cardtree::view {
namespace {

/// Either may be null, for a key that is absent.
bool is_same_value(const Json* one, const Json* other) {
  return one != nullptr && other != nullptr ? *one == *other : one == other;
}

Json merge_members(const Json& base, const Json& ours, const Json& theirs,
                   std::vector<Location>& clashes) {
  Json merged = theirs;
  for (const Json::Member& own : ours.members()) {
    const Json* was = base.find(own.key);
    if (const Json* other = theirs.find(own.key)) {
      merged.set(own.key, merge_changes(base[own.key], own.value, *other, clashes));
    } else if (!is_same_value(was, &own.value)) {
      merged.set(own.key, own.value);
      if (was != nullptr) {
        clashes.push_back(theirs.where());
      }
    }
  }
  for (const Json::Member& was : base.members()) {
    const Json* other = theirs.find(was.key);
    if (other != nullptr && ours.find(was.key) == nullptr) {
      merged.erase(was.key);
      if (*other != was.value) {
        clashes.push_back(other->where());
      }
    }
  }
  return merged;
}

}  // namespace

bool items_line_up(const Json& one, const Json& other) {
  const auto is_in_place = [&](const Json& item, const Json& facing) {
    return item == facing ||
           (item["name"] == facing["name"] && std::ranges::count(other.items(), item) == 0 &&
            std::ranges::count(one.items(), facing) == 0);
  };
  return one.is_array() && other.is_array() &&
         std::ranges::equal(one.items(), other.items(), is_in_place);
}

Json merge_changes(const Json& base, const Json& ours, const Json& theirs,
                   std::vector<Location>& clashes) {
  if (ours == base || ours == theirs) {
    return theirs;
  }
  if (theirs == base) {
    return ours;
  }
  if (ours.is_object() && theirs.is_object()) {
    return merge_members(base, ours, theirs, clashes);
  }
  if (!items_line_up(base, ours) || !items_line_up(base, theirs)) {
    clashes.push_back(theirs.where());
    return ours;
  }
  Json merged = theirs;
  for (std::size_t place = 0; place < base.items().size(); ++place) {
    merged.items()[place] =
        merge_changes(base.items()[place], ours.items()[place], theirs.items()[place], clashes);
  }
  return merged;
}

}  // namespace cardtree::view
