#include "core/content/patch_history.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include "core/content/patch.hpp"

namespace cardtree {
namespace {

using Patch = Content::Data::Patch;

/// The items of lists that a path passes, as far as it leads.
std::vector<Location> items_on_path(const Json& body, std::string_view path) {
  std::vector<Location> items;
  for (const Json* container = &body; container != nullptr && !path.empty();) {
    const std::string_view step = path.substr(0, path.find('.'));
    path.remove_prefix(std::min(step.size() + 1, path.size()));
    const Json* next = step_into(*container, step);
    if (next != nullptr && container->is_array()) {
      items.push_back(next->where());
    }
    container = next;
  }
  return items;
}

/// Whether the path counts to the same items in both bodies, as far as it leads in both.
bool means_the_same(std::string_view path, const Json& seen, const Json& actual) {
  const std::vector<Location> meant = items_on_path(seen, path);
  const std::vector<Location> reached = items_on_path(actual, path);
  const auto ends = std::ranges::mismatch(meant, reached, [](const Location& a, const Location& b) {
    return a.file == b.file && a.offset == b.offset;
  });
  return ends.in1 == meant.end() || ends.in2 == reached.end();
}

void check_places(const Content::Data& data, const Json& original, std::span<const Patch> earlier,
                  const Patch& patch, Diagnostics& faults) {
  Json seen = original;
  for (const Patch& other : earlier) {
    if (builds_on(data, patch.pack, other.pack)) {
      apply_again(seen, other.entry);
    }
  }
  for (const Json::Member& edit : patch.entry["patch"].members()) {
    Json actual = original;
    const Patch* mover = nullptr;
    for (const Patch& other : earlier) {
      apply_again(actual, other.entry);
      if (means_the_same(edit.key, seen, actual)) {
        mover = nullptr;
      } else if (mover == nullptr && !builds_on(data, patch.pack, other.pack)) {
        mover = &other;
      }
    }
    if (mover != nullptr) {
      const std::string& id = data.packs[mover->pack].pack.id;
      faults.push_back(
          {fmt::format("'{}' reaches another item than it would without the pack '{}', which "
                       "changes that list first",
                       edit.key, id),
           edit.where,
           fmt::format(R"(load this pack before '{0}', or add '{0}' to "depends" and count again)",
                       id),
           Severity::warning});
    }
  }
}

}  // namespace

bool builds_on(const Content::Data& data, std::size_t pack, std::size_t other) {
  // A pack's dependencies are loaded before it, and every pack builds on std.
  std::vector<std::string_view> needed{"std", data.packs[pack].pack.id};
  const auto is_needed = [&](std::size_t place) {
    return std::ranges::find(needed, data.packs[place].pack.id) != needed.end();
  };
  for (std::size_t place = pack; place > other; --place) {
    if (is_needed(place)) {
      for (const Json& id : data.packs[place].pack.header["depends"].items()) {
        needed.emplace_back(id.text());
      }
    }
  }
  return is_needed(other);
}

void apply_again(Json& body, const Json& entry) {
  if (const Json* replacement = entry.find("replace")) {
    body = *replacement;
    return;
  }
  Diagnostics reported;
  apply_patch(body, entry["patch"], reported);
}

Location last_change(const Content& content, const Definition& definition) {
  const auto history = content.data().patched.find(&definition);
  return history == content.data().patched.end() ? definition.where
                                                 : history->second.patches.back().entry.where();
}

Diagnostics check_patch_places(const Content& content) {
  Diagnostics faults;
  for (const auto& [definition, history] : content.data().patched) {
    const std::span patches{history.patches};
    for (std::size_t place = 1; place < patches.size(); ++place) {
      check_places(content.data(), history.original, patches.first(place), patches[place], faults);
    }
  }
  return faults;
}

}  // namespace cardtree
