#include "view/workbench/editing/overrides.hpp"

#include <string>

#include "core/content/data.hpp"
#include "core/content/patch.hpp"
#include "view/workbench/editing/merge.hpp"

namespace cardtree::view {
namespace {

/// Adds the dotted paths that turn `from` into `to`. `prefix` is the path to both, with its dot.
void add_differences(const Json& from, const Json& to, const std::string& prefix, Json& patch) {
  if (from == to) {
    return;
  }
  if (from.is_object() && to.is_object()) {
    for (const Json* side : {&from, &to}) {
      for (const Json::Member& member : side->members()) {
        if (side == &from || from.find(member.key) == nullptr) {
          add_differences(from[member.key], to[member.key], prefix + member.key + '.', patch);
        }
      }
    }
  } else if (items_line_up(from, to)) {
    for (std::size_t place = 0; place < to.items().size(); ++place) {
      add_differences(from.items()[place], to.items()[place], prefix + std::to_string(place) + '.',
                      patch);
    }
  } else {
    patch.set(prefix.substr(0, prefix.size() - 1), to);
  }
}

bool patch_gives(Json body, const Json& patch, const Json& wanted) {
  // A patch knows its removals by their place, so it has to be written out.
  const Result<Json> written = parse_json(to_string(patch), "patch");
  Diagnostics faults = written.errors();
  if (written) {
    apply_patch(body, *written, faults);
  }
  return faults.empty() && body == wanted;
}

}  // namespace

Json override_entry(const Content& content, const Definition& definition, const Json& wanted) {
  const Content::Data& data = content.data();
  Json base = definition.body;
  Json extended = Json::object();
  if (const auto history = data.patched.find(&definition); history != data.patched.end()) {
    base = history->second.original;
    for (const Content::Data::Patch& patch : history->second.patches) {
      if (patch.pack + 1 == data.packs.size()) {
        extended = patch.entry["patch"];
      } else if (const Json* replacement = patch.entry.find("replace")) {
        base = *replacement;
      } else {
        Diagnostics reported_on_loading;
        apply_patch(base, patch.entry["patch"], reported_on_loading);
      }
    }
  }
  if (base == wanted) {
    return {};
  }
  Json fresh = Json::object();
  add_differences(definition.body, wanted, "", extended);
  add_differences(base, wanted, "", fresh);
  for (const Json* patch : {&extended, &fresh}) {
    if (patch_gives(base, *patch, wanted)) {
      return Json::object({{"patch", *patch}});
    }
  }
  return Json::object({{"replace", wanted}});
}

}  // namespace cardtree::view
