#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace cardtree {

/// SplitMix64, with a bounded draw and a shuffle. Replays depend on every bit of their output.
class Generator {
 public:
  constexpr Generator() = default;
  constexpr explicit Generator(std::uint64_t state) : state_(state) {}

  /// One of many independent generators that a seed gives.
  static constexpr Generator stream(std::uint64_t seed, std::uint64_t number) {
    return Generator{mix(mix(seed + kStep) + (number + 1) * kStep)};
  }

  constexpr std::uint64_t next() { return mix(state_ += kStep); }

  /// Uniform in [0, bound), by Lemire's multiply-and-reject method. A bound of 1 does not advance
  /// the generator.
  constexpr std::uint32_t below(std::uint32_t bound) {
    if (bound <= 1) {
      return 0;
    }
    std::uint64_t product = (next() >> 32U) * bound;
    if (static_cast<std::uint32_t>(product) < bound) [[unlikely]] {
      const std::uint32_t threshold = (0U - bound) % bound;
      while (static_cast<std::uint32_t>(product) < threshold) {
        product = (next() >> 32U) * bound;
      }
    }
    return static_cast<std::uint32_t>(product >> 32U);
  }

  /// Uniform in [0, bound), for bounds that need more than 32 bits.
  constexpr std::uint64_t below_wide(std::uint64_t bound) {
    if (bound <= 1) {
      return 0;
    }
    std::uint64_t draw = next();
    while (draw - draw % bound > 0U - bound) {
      draw = next();
    }
    return draw % bound;
  }

  /// Fisher-Yates, from the back.
  template <typename T>
  constexpr void shuffle(std::span<T> items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(static_cast<std::uint32_t>(left))]);
    }
  }

  [[nodiscard]] constexpr std::uint64_t state() const { return state_; }
  bool operator==(const Generator&) const = default;

 private:
  static constexpr std::uint64_t kStep = 0x9E3779B97F4A7C15;

  static constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31U);
  }

  std::uint64_t state_ = 0;
};

}  // namespace cardtree
