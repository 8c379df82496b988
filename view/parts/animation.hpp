#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cardtree/content.hpp"
#include "view/effects/part_effect.hpp"
#include "view/parts/expressions.hpp"

namespace cardtree::view {

/// The limit on the parts of an animation, on the cues of a part, and on a part's `repeat`.
inline constexpr int kMaxParts = 256;
/// The limit on a variant's weight.
inline constexpr float kMaxWeight = 1'000'000;

/// Where a part's `move` takes the unit that is acting.
enum class Travel : std::uint8_t { none, to_target, home };

/// What a part draws and sounds, apart from its timing.
struct PartLook {
  std::optional<ShowOn> on{};
  std::string state{};
  std::string clip{};
  bool flip = false;
  std::vector<PartEffect> effects{};
  Travel travel = Travel::none;

  [[nodiscard]] bool animates_actor() const { return !state.empty() || !clip.empty(); }
  [[nodiscard]] bool empty() const { return !animates_actor() && !flip && effects.empty(); }
};

/// One stretch of an animation, such as the approach or the strike.
struct Part {
  enum class Repeat : std::uint8_t { count, each_hit, each_child };

  /// It points into `source`, so it outlives a part that was worked out for one tree.
  std::string_view name{};
  /// Unset if it takes its length from its clip.
  std::optional<Millis> ms{};
  /// When its node's children start, counted from the part's start, in rising order.
  std::vector<Millis> cues{};
  bool cues_from_clip = false;
  std::optional<Millis> show{};
  std::optional<Millis> stagger{};
  bool hold = true;
  Repeat repeat = Repeat::count;
  int count = 1;
  PartLook look{};
  /// The object in the author's file.
  const Json* source = nullptr;

  [[nodiscard]] bool has_cue() const { return cues_from_clip || !cues.empty(); }
};

/// The words of a variant's `when`.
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

/// One way to play an animation. One is picked for each node, by condition and then by weight.
struct Variant {
  struct Condition {
    /// Full ids of actions.
    std::vector<std::string> does{};
    std::optional<Circumstance> when{};
    /// The key `if`.
    AnimationExpression test{};

    bool operator==(const Condition&) const = default;
  };

  Condition condition{};
  double weight = 1;
  /// If set, it gives the weight.
  AnimationExpression computed_weight{};
  /// With the default of each key that is an expression. `work_out_parts` gives one action's.
  std::vector<Part> parts{};
  /// Those in its parts, each once.
  std::vector<AnimationExpression> expressions{};
  /// The object in the author's file that has its `parts`.
  const Json* source = nullptr;
};

struct Animation {
  const Definition* definition = nullptr;
  std::vector<Variant> variants{};
  /// Whether its node's changes get popups, such as "-8".
  bool numbers = true;
};

}  // namespace cardtree::view
