#pragma once

#include <span>
#include <string>
#include <vector>

#include "cardtree/content.hpp"

namespace cardtree::net {

/// A pack's id, and a digest of all its JSON. Comments, layout and the order of keys do not count.
struct PackDigest {
  std::string id{};
  std::string digest{};

  bool operator==(const PackDigest&) const = default;
};

std::vector<PackDigest> digest_packs(const Content& content);
Json to_json(std::span<const PackDigest> packs);
/// Tells a client how its packs differ from the server's; "" if they do not.
std::string pack_differences(std::span<const PackDigest> server,
                             std::span<const PackDigest> client);

}  // namespace cardtree::net
