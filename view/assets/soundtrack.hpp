#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

#include "cardtree/timeline.hpp"

namespace cardtree::view {

inline constexpr Millis kCrossFadeMs = 1200;

/// A sound that plays over and over.
struct Loop {
  /// Empty for silence.
  std::filesystem::path file{};
  float volume = 1;
  float pitch = 1;
  /// How long it takes to replace what played before it.
  Millis fade = kCrossFadeMs;
};

/// The two loops that play together. One that is unset has not been chosen, and is silent.
struct Soundtrack {
  std::optional<Loop> music{};
  std::optional<Loop> ambience{};

  /// This one, with what `later` chooses in place of its own.
  [[nodiscard]] Soundtrack with(const Soundtrack& later) const {
    return {later.music ? later.music : music, later.ambience ? later.ambience : ambience};
  }
};

/// The words of a sound's `music_for` and `ambience_for`.
enum class SoundtrackUse : std::uint8_t { menu, battle };
inline constexpr std::array<std::string_view, 2> kSoundtrackUseWords{"menu", "battle"};

}  // namespace cardtree::view
