#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cardtree/content.hpp"
#include "view/parts/effect.hpp"

namespace cardtree::view {

/// The most parts in an animation, cues in a part, and repeats.
inline constexpr int kMaxParts = 256;

/// What a part draws and sounds.
struct PartLook {
  std::optional<Whom> on{};
  std::string state{};
  std::string clip{};
  bool flip = false;
  std::vector<Effect> effects{};

  [[nodiscard]] bool has_acting() const { return !state.empty() || !clip.empty(); }
  [[nodiscard]] bool empty() const { return !has_acting() && !flip && effects.empty(); }
};

struct Part {
  enum class Repeat : std::uint8_t { count, each_hit, each_child };

  std::string name{};
  /// Unset if it takes its length from its clip.
  std::optional<Millis> ms{};
  /// Rising.
  std::vector<Millis> cues{};
  bool cues_from_clip = false;
  std::optional<Millis> show{};
  std::optional<Millis> stagger{};
  bool hold = true;
  Repeat repeat = Repeat::count;
  int count = 1;
  PartLook look{};
  const Json* source = nullptr;

  [[nodiscard]] bool has_cue() const { return cues_from_clip || !cues.empty(); }
};

enum class Circumstance : std::uint8_t {
  blocked,
  debuff,
  loss,
  several_targets,
  ranged,
  childless
};
inline constexpr std::array<std::string_view, 6> kCircumstanceWords{
    "blocked", "debuff", "loss", "several_targets", "ranged", "childless"};

struct Variant {
  struct Condition {
    /// Full ids of actions.
    std::vector<std::string> does{};
    std::optional<Circumstance> when{};

    bool operator==(const Condition&) const = default;
  };

  Condition condition{};
  double weight = 1;
  std::vector<Part> parts{};
};

struct Animation {
  const Definition* definition = nullptr;
  std::vector<Variant> variants{};
  /// Whether its node's changes float their own numbers.
  bool numbers = true;
};

}  // namespace cardtree::view
