#pragma once

#include <queue>
#include <unordered_set>
#include <vector>

#include "core/bots/learned.hpp"

namespace cardtree::bots {

/// One way to play on, as far as the end of the turn or the first thing that cannot be foreseen,
/// such as a draw. Between battles it is one decision.
struct Line {
  std::vector<Options::Id> picks{};
  /// How much lower the policy scores its picks than those that it would make.
  float reluctance = 0;
};

/// Makes the picks of a line, and then those of the policy. It leaves the line at the first pick
/// that is not an option.
class LinePlayer : public LearnedPlayer {
 public:
  using LearnedPlayer::LearnedPlayer;

  /// The picks must stay where they are.
  void follow(std::span<const Options::Id> picks) { ahead_ = picks; }
  [[nodiscard]] std::size_t picks_ahead() const { return ahead_.size(); }

 protected:
  std::size_t pick(const Options& options) override;

 private:
  std::span<const Options::Id> ahead_;
};

/// Lists the lines that a seat can take, those that the policy likes best first. Of lines that
/// lead to the same state it gives one.
class LineFinder final : public LinePlayer {
 public:
  /// A decision on a line: what the seat sees then, and how many picks come before it.
  struct Stop {
    Key sight = 0;
    std::size_t picks = 0;
  };

  using LinePlayer::LinePlayer;

  void begin(rules::Unit seat);
  [[nodiscard]] bool has_more() const { return !forks_.empty(); }
  /// Plays the next line on `trial`, which must be the battle as the search began. None if it
  /// faults, or joins an earlier line.
  std::optional<Line> next(Battle& trial);
  /// The decisions of a line, which it plays on `trial`.
  std::vector<Stop> stops_of(const Line& line, Battle& trial);
  /// A hash of what a seat sees.
  Key sight_of(const Battle& battle, rules::Unit seat);

 private:
  /// A pick, in the tree of all that have been seen.
  struct Step {
    std::size_t before = 0;
    Options::Id id = 0;
  };
  /// A step that no line has taken yet.
  struct Fork {
    float reluctance = 0;
    std::size_t step = 0;

    bool operator<(const Fork& other) const {
      return std::pair{reluctance, step} > std::pair{other.reluctance, other.step};
    }
  };

  bool trace(Battle& trial);
  void close_on_surprise();
  Key hash_of_sight();
  void begin_decision(rules::Unit seat) override;
  std::size_t pick(const Options& options) override;

  std::vector<Step> steps_;
  std::priority_queue<Fork> forks_;
  std::unordered_set<Key> reached_;
  Terms terms_;

  // The line in hand.
  std::vector<Options::Id> given_;
  Line line_;
  std::size_t last_step_ = 0;
  std::vector<Stop>* stops_ = nullptr;
  /// As they were at its first decision.
  std::optional<rules::Generators> generators_;
  rules::Unit seat_ = rules::kNoUnit;
  bool is_open_ = false;
};

}  // namespace cardtree::bots
