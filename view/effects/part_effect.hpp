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

/// The key `on`: which units a part or an effect shows on.
enum class ShowOn : std::uint8_t { source, target, allies, enemies, everyone };
inline constexpr std::array<std::string_view, 5> kShowOnWords{"source", "target", "allies",
                                                              "enemies", "everyone"};

/// Something that a part or an actor's state draws or sounds, as read from its JSON.
/// docs/animation.md gives each key's meaning.
struct PartEffect {
  /// Its type's apply function, bound to the values of its own keys.
  template <typename Context>
  using Apply = std::function<void(Context&)>;
  using AnyApply = std::variant<Apply<TweenContext>, Apply<ColorContext>, Apply<DrawContext>,
                                Apply<PopupContext>, Apply<SoundContext>>;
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
  Ease curve = Ease::linear;
  /// If unset, it shows on the same units as its part.
  std::optional<ShowOn> on{};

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
