#include "view/parts/pace.hpp"

namespace cardtree::view {

std::optional<Pace> read_pace(const Content& content, ValueReader& reader) {
  Pace pace;
  bool is_declared = false;
  for (const Pack* pack : content.packs()) {
    const Json& json = pack->header["pace"];
    const auto read_factor = [&](std::string_view key, double& factor) {
      if (const auto value = reader.real(json[key], 0.01F, 1)) {
        factor = static_cast<double>(*value);
      }
    };
    is_declared = is_declared || json.is_object();
    read_factor("scale", pace.scale);
    read_factor("repeat", pace.repeat);
    read_factor("depth", pace.depth);
    read_factor("shortest", pace.shortest);
    if (const auto budget = reader.whole(json["budget_ms"], 100, static_cast<int>(kMaxMs))) {
      pace.budget = *budget;
    }
  }
  return is_declared ? std::optional{pace} : std::nullopt;
}

}  // namespace cardtree::view
