#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "app/net/protocol/packs.hpp"
#include "cardtree/result.hpp"

// What a client may say.
namespace cardtree::net {

inline constexpr int kProtocol = 1;
inline constexpr std::size_t kMaxRequestBytes = std::size_t{16} << 10U;
inline constexpr int kMaxRequestDepth = 8;

/// The number of commands carried out so far; 0 is the battle's start.
using Step = std::size_t;

struct Hello {
  /// If it is not `kProtocol`, nothing else was read.
  std::int64_t protocol = kProtocol;
  std::string code{};
  /// A token from an earlier `welcome`. It takes that seat back.
  std::string token{};
  /// With no `seat` and no `watch`, the client gets the first free seat, or watches if none is.
  std::optional<int> seat{};
  bool watch = false;
  /// None if the client holds no content.
  std::optional<std::vector<PackDigest>> packs{};
  /// The first step whose tree the client wants, and its hash of the seen state at the step before.
  std::optional<Step> from{};
  std::string hash{};

  bool operator==(const Hello&) const = default;
};

/// Asks for a command.
struct Ask {
  /// The latest step that the client had seen.
  Step step = 0;
  std::string command{};

  bool operator==(const Ask&) const = default;
};

struct Ping {
  bool operator==(const Ping&) const = default;
};

/// Gives the seat up.
struct Leave {
  bool operator==(const Leave&) const = default;
};

using Request = std::variant<Hello, Ask, Ping, Leave>;

/// Safe on any bytes. Keys that it does not know are passed over.
Result<Request> parse_request(std::string_view line);
Json to_json(const Request& request);

}  // namespace cardtree::net
