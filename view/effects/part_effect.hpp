#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <variant>

#include "view/effects/effect_context.hpp"

namespace cardtree::view {

class EffectType;

/// The key `on`: which units a part or an effect shows on, or that it shows on the action's cards.
enum class ShowOn : std::uint8_t { source, target, allies, enemies, everyone, card };
inline constexpr std::array<std::string_view, 6> kShowOnWords{"source",  "target",   "allies",
                                                              "enemies", "everyone", "card"};
/// The key `from`: where a projectile or a beam sets out. The first five are those of `ShowOn`.
enum class From : std::uint8_t { source, target, allies, enemies, everyone, previous };
inline constexpr std::array<std::string_view, 6> kFromWords{"source",  "target",   "allies",
                                                            "enemies", "everyone", "previous"};

/// Something that a part or an actor's state draws or sounds, as read from its JSON.
/// docs/animation.md gives each key's meaning.
struct PartEffect {
  /// Its type's apply function, bound to the values of its own keys.
  template <typename Context>
  using Apply = std::function<void(Context&)>;
  using AnyApply = std::variant<Apply<TweenContext>, Apply<ColorContext>, Apply<DrawContext>,
                                Apply<PopupContext>, Apply<SoundContext>, Apply<SoundtrackContext>,
                                Apply<CameraContext>, Apply<TimeContext>, Apply<BackgroundContext>,
                                Apply<EffectCall>>;
  /// The key `at`: a time within the part, each of the part's cues, or its `show`.
  enum class Start : std::uint8_t { time, cue, show };

  /// Its row of the table. Never null.
  const EffectType* type = nullptr;
  AnyApply function{};
  Start start = Start::time;
  /// For `Start::time`.
  Millis at = 0;
  /// If unset, it lasts for the rest of its part. See also `EffectOptions::ends_at_cue`.
  std::optional<Millis> ms{};
  /// How long it stays after it has arrived, beyond `ms`.
  Millis linger = 0;
  Curve curve{};
  /// If unset, it shows on the same units as its part.
  std::optional<ShowOn> on{};
  From from = From::source;
  /// The stage gives these two to each sprite that the effect draws.
  Layer layer = Layer::front;
  Blend blend = Blend::normal;

  /// Whether its apply function takes this context.
  template <typename Context>
  [[nodiscard]] bool takes() const {
    return std::holds_alternative<Apply<Context>>(function);
  }

  template <typename Context>
  void apply(Context& context) const {
    assert(takes<Context>());
    std::get<Apply<Context>>(function)(context);
  }
};

}  // namespace cardtree::view
