#include "core/content/patch.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/members.hpp"
#include "core/content/schema.hpp"

namespace cardtree {
namespace {

Json* step_into_mutable(Json& container, std::string_view step) {
  return const_cast<Json*>(step_into(container, step));
}

Diagnostic missing_step(const Json& container, std::string_view step, const Json::Member& edit) {
  std::vector<std::string_view> keys;
  for (const Json::Member& member : container.members()) {
    keys.emplace_back(member.key);
  }
  return {fmt::format("the patched definition has no '{}' on the path '{}'", step, edit.key),
          edit.where,
          container.is_array()
              ? fmt::format("places count from 0, and that list has {} item{}; '+' appends",
                            container.items().size(), container.items().size() == 1 ? "" : "s")
              : suggest(step, keys)};
}

void apply_edit(Json& body, const Json::Member& edit, Diagnostics& faults) {
  Json* container = &body;
  std::string_view path = edit.key;
  for (std::size_t dot = path.find('.'); dot != std::string_view::npos; dot = path.find('.')) {
    const std::string_view step = path.substr(0, dot);
    path.remove_prefix(dot + 1);
    Json* next = step_into_mutable(*container, step);
    if (next == nullptr && container->is_object() && path == "+") {
      container->members().push_back({std::string{step}, Json::array(), edit.where});
      next = &container->members().back().value;
    }
    if (next == nullptr) {
      faults.push_back(missing_step(*container, step, edit));
      return;
    }
    container = next;
  }
  if (Json* found = step_into_mutable(*container, path)) {
    *found = edit.value;
  } else if (container->is_array() && path == "+") {
    container->push(edit.value);
  } else if (container->is_object() && !edit.value.is_null()) {
    container->members().push_back({std::string{path}, edit.value, edit.where});
  } else {
    faults.push_back(missing_step(*container, path, edit));
  }
}

/// Removes the nulls that the patch put in. It runs last, so that no list index shifts while the
/// patch is being applied.
void drop_removed(Json& json, const Location& patch) {
  const auto removed = [&](const Json& value) {
    const Location& where = value.where();
    return value.is_null() && where.file == patch.file && where.offset >= patch.offset &&
           where.offset < patch.offset + patch.length;
  };
  std::erase_if(json.items(), removed);
  std::erase_if(json.members(), [&](const Json::Member& member) { return removed(member.value); });
  for (Json& item : json.items()) {
    drop_removed(item, patch);
  }
  for (Json::Member& member : json.members()) {
    drop_removed(member.value, patch);
  }
}

int depth_of(const Json& json) {
  int deepest = 0;
  for (const Json& item : json.items()) {
    deepest = std::max(deepest, depth_of(item));
  }
  for (const Json::Member& member : json.members()) {
    deepest = std::max(deepest, depth_of(member.value));
  }
  return deepest + 1;
}

}  // namespace

const Json* step_into(const Json& container, std::string_view step) {
  if (!container.is_array()) {
    return container.find(step);
  }
  const auto place = Json{step}.integer();
  return place && *place >= 0 && *place < std::ssize(container.items())
             ? &container.items()[static_cast<std::size_t>(*place)]
             : nullptr;
}

void apply_patch(Json& body, const Json& patch, Diagnostics& faults) {
  const int max_depth = JsonOptions{}.max_depth;
  for (const Json::Member* edit : members_by_key(patch)) {
    if (std::ranges::count(edit->key, '.') + depth_of(edit->value) > max_depth) {
      faults.push_back(
          {fmt::format("this patch nests deeper than the limit of {} levels", max_depth),
           edit->where});
    } else {
      apply_edit(body, *edit, faults);
    }
  }
  drop_removed(body, patch.where());
}

}  // namespace cardtree
