#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <iterator>

namespace cardtree {

/// Marks an entry of a list that only grows and shrinks at its end. Copies keep their stamps, so
/// two such lists with the same stamp at one place are equal up to there. It is never saved or
/// hashed.
using Stamp = std::uint64_t;

/// One that this process has not given before. Never 0.
inline Stamp new_stamp() {
  constexpr Stamp kBatch = Stamp{1} << 20U;
  static std::atomic<Stamp> next_batch{kBatch};
  thread_local Stamp next = 0;
  if (next % kBatch == 0) {
    next = next_batch.fetch_add(kBatch, std::memory_order_relaxed);
  }
  return next++;
}

/// How many entries two such lists share from their start. Each entry has a member `stamp`.
std::size_t shared_entries(const auto& left, const auto& right) {
  std::size_t most = std::min(std::size(left), std::size(right));
  std::size_t least = 0;
  // The first guess is that one list continues the other.
  for (std::size_t guess = most; least < most; guess = (least + most + 1) / 2) {
    if (std::data(left)[guess - 1].stamp == std::data(right)[guess - 1].stamp) {
      least = guess;
    } else {
      most = guess - 1;
    }
  }
  return least;
}

}  // namespace cardtree
