#include "core/bots/policy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace cardtree::bots {
namespace {

constexpr int kPolicyFormat = 1;
constexpr std::int64_t kMostExperience = std::int64_t{1} << 50;

struct SavedNetwork {
  const char* key;
  std::size_t part;
  Network Policy::Networks::* network;
};

constexpr std::array<SavedNetwork, 4> kSavedNetworks{{{"battle_picks", 0, &Policy::Networks::picks},
                                                      {"battle_worth", 0, &Policy::Networks::worth},
                                                      {"run_picks", 1, &Policy::Networks::picks},
                                                      {"run_worth", 1, &Policy::Networks::worth}}};

std::int32_t steps_of(float weight) { return static_cast<std::int32_t>(weight * Policy::kSteps); }

/// Its key and its weights in one string, which loads much faster than a list of numbers.
std::string row_text(Key key, const Row& row) {
  std::string text = fmt::format("{:016x}", key);
  for (std::size_t place = 0; place < Row::kWidth; ++place) {
    text += fmt::format(" {}", steps_of(row.at(place)));
  }
  return text;
}

bool read_row(std::string_view text, Network& network) {
  const char* const end = text.data() + text.size();
  Key key = 0;
  std::from_chars_result read = std::from_chars(end - text.size(), end, key, 16);
  Row row;
  for (std::size_t place = 0; place < Row::kWidth; ++place) {
    if (read.ec != std::errc{} || read.ptr == end || *read.ptr != ' ') {
      return false;
    }
    std::int32_t steps = 0;
    read = std::from_chars(read.ptr + 1, end, steps);
    if (std::abs(static_cast<float>(steps)) > Policy::kMostSteps) {
      return false;
    }
    row.set(place, static_cast<float>(steps) / Policy::kSteps);
  }
  if (read.ec != std::errc{} || read.ptr != end || network.find(key) != 0) {
    return false;
  }
  network.add(key, row);
  return true;
}

}  // namespace

Json to_json(const Policy& policy) {
  Json json = Json::object({{"policy", kPolicyFormat}, {"experience", policy.experience}});
  for (const SavedNetwork& saved : kSavedNetworks) {
    const Network& network = policy.parts.at(saved.part).*saved.network;
    Json& rows = json.set(saved.key, Json::array());
    for (Network::Place place = 1; place < network.size(); ++place) {
      rows.push(row_text(network.key(place), network.row(place)));
    }
  }
  return json;
}

Result<Policy> policy_from_json(const Json& json) {
  const auto format = json["policy"].integer();
  if (!format) {
    return Diagnostic{.message = "this is not a bot's policy",
                      .where = json.where(),
                      .hint = "`cardtree sim --bot learned --save-policy FILE` writes one"};
  }
  if (*format != kPolicyFormat) {
    return Diagnostic{.message = fmt::format("this policy has format {}, and this release reads {}",
                                             *format, kPolicyFormat),
                      .where = json["policy"].where()};
  }
  Policy policy{.experience = std::clamp<std::int64_t>(json["experience"].integer().value_or(0), 0,
                                                       kMostExperience)};
  for (const SavedNetwork& saved : kSavedNetworks) {
    if (!json[saved.key].is_array()) {
      return Diagnostic{
          .message = fmt::format("this policy is damaged: it has no list \"{}\"", saved.key),
          .where = json.where()};
    }
    for (const Json& row : json[saved.key].items()) {
      if (!read_row(row.text(), policy.parts.at(saved.part).*saved.network)) {
        return Diagnostic{
            .message = fmt::format("this policy is damaged: expected a new key and {} weights",
                                   Row::kWidth),
            .where = row.where()};
      }
    }
  }
  return policy;
}

std::string digest_of(const Policy& policy) {
  auto digest = static_cast<Key>(policy.experience);
  for (const SavedNetwork& saved : kSavedNetworks) {
    const Network& network = policy.parts.at(saved.part).*saved.network;
    for (Network::Place row = 0; row < network.size(); ++row) {
      digest = cross(digest, network.key(row));
      for (std::size_t place = 0; place < Row::kWidth; ++place) {
        digest = cross(digest ^ (digest >> 29U),
                       static_cast<std::uint32_t>(steps_of(network.row(row).at(place))));
      }
    }
  }
  return fmt::format("{:016x}", digest);
}

}  // namespace cardtree::bots
