#include "app/net/protocol/packs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/content/data.hpp"
#include "core/replay/format.hpp"

namespace cardtree::net {
namespace {

/// Each release brings its own `std`, which only adds to the earlier ones. So a client that has an
/// earlier release's can follow any battle whose other packs it was able to load.
bool is_released_std(const PackDigest& pack) {
  constexpr std::array<std::string_view, 4> kReleased{"f1736c2b4c42f6d1", "364d51eb57c0869a",
                                                      "7a4dfbba91a47c43", "e1687e5e2a825bd1"};
  return pack.id == "std" && std::ranges::count(kReleased, pack.digest) > 0;
}

}  // namespace

std::vector<PackDigest> digest_packs(const Content& content) {
  std::vector<const Definition*> definitions;
  for (const Section section : kAllSections) {
    const auto& all = content.all(section);
    definitions.insert(definitions.end(), all.begin(), all.end());
  }
  std::vector<PackDigest> digests;
  for (const Json& pack : content.excerpt(definitions)) {
    digests.push_back({.id = pack["pack"]["id"].text(), .digest = replay_checksum(pack)});
  }
  return digests;
}

Json to_json(std::span<const PackDigest> packs) {
  Json list = Json::array();
  for (const PackDigest& pack : packs) {
    list.push(Json::object({{"id", pack.id}, {"digest", pack.digest}}));
  }
  return list;
}

std::string pack_differences(std::span<const PackDigest> server,
                             std::span<const PackDigest> client) {
  std::string text;
  const auto note = [&](const PackDigest& pack, std::string_view what) {
    text += fmt::format("{}pack \"{}\" {}", text.empty() ? "" : "; ", pack.id, what);
  };
  for (const PackDigest& pack : server) {
    const auto twin = std::ranges::find(client, pack.id, &PackDigest::id);
    if (twin == client.end()) {
      note(pack, "is loaded on the server, but not by you");
    } else if (twin->digest != pack.digest && !is_released_std(*twin)) {
      note(pack, "differs from the server's");
    }
  }
  for (const PackDigest& pack : client) {
    if (std::ranges::find(server, pack.id, &PackDigest::id) == server.end()) {
      note(pack, "is loaded by you, but not on the server");
    }
  }
  if (text.empty() && !std::ranges::equal(server, client, {}, &PackDigest::id, &PackDigest::id)) {
    text = "the server loads its packs in another order:";
    for (const PackDigest& pack : server) {
      text += " " + pack.id;
    }
  }
  return text;
}

}  // namespace cardtree::net
