#pragma once

#include <span>
#include <string>
#include <vector>

#include "cardtree/content.hpp"

namespace cardtree::net {

/// A pack's id, and a digest of all its JSON. Comments, layout and the order of keys do not count.
struct PackMark {
  std::string id{};
  std::string digest{};

  bool operator==(const PackMark&) const = default;
};

std::vector<PackMark> mark_packs(const Content& content);
Json to_json(std::span<const PackMark> packs);
/// Tells a client how its packs differ from the server's; "" if they do not.
std::string pack_differences(std::span<const PackMark> server, std::span<const PackMark> client);

}  // namespace cardtree::net
