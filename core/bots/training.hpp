#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "cardtree/battle.hpp"
#include "core/bots/learner.hpp"

namespace cardtree::bots {

/// Trains a policy by letting it play, a little at a time. The same arguments give the same policy
/// on every platform.
class Training {
 public:
  /// It plays the encounters in turn, for about `commands` commands in all. None of its battles has
  /// a seed that a simulation uses. With `start`, it goes on from that policy.
  Training(const std::vector<Encounter>& encounters, std::int64_t commands, std::uint64_t seed,
           const Policy* start = nullptr);
  Training(const Training&) = delete;
  Training& operator=(const Training&) = delete;
  ~Training();

  /// Gives a few commands, and learns from each battle that they end.
  void step();
  [[nodiscard]] bool done() const { return spent_ >= budget_; }
  /// From 0 to 1.
  [[nodiscard]] float progress() const;
  /// What it has learnt so far.
  [[nodiscard]] Policy policy() const;

 private:
  class Trainee;

  Policy policy_;
  std::array<Learner, 2> learners_;
  std::vector<std::unique_ptr<Trainee>> trainees_;
  Generator dice_;
  std::size_t episodes_ = 0;
  std::int64_t budget_;
  std::int64_t spent_ = 0;
};

}  // namespace cardtree::bots
