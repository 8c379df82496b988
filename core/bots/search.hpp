#pragma once

#include <optional>
#include <vector>

#include "core/base/generator.hpp"
#include "core/bots/lines.hpp"

namespace cardtree::bots {

/// The line that a search chose, so that the later decisions on it need no search of their own.
struct Plan {
  Line line{};
  /// Those that are still to come.
  std::vector<LineFinder::Stop> stops{};
};

/// Plays a line, and lets the policy play on for a while.
class LineJudge final : public LinePlayer {
 public:
  using LinePlayer::LinePlayer;

  /// What that comes to for the seat's side, with the policy's forecast for the rest.
  float worth_of(const Line& line, Battle& trial, rules::Unit seat);

  /// Grows by one for each order.
  std::int64_t orders = 0;

 private:
  float forecast_for(rules::Unit seat);
  float worth_in_battle(rules::Unit seat, int turn);
  float worth_in_run(int battles);
  void carry_out(const rules::Order& order);
};

/// Finds a seat's best line, a little at a time. It lists the lines, plays each out on the same
/// guesses at the secrets, and drops those that fall behind. It keeps its memory between searches.
class Search {
 public:
  /// The policy must outlive it.
  Search(const Policy& policy, const Encounter& encounter);

  /// The next command of the plan, if the battle has gone as it foresaw.
  std::optional<Command> go_on(Plan& plan, const Battle& battle, int seat, Decider::Counts& counts);

  /// A choice that waits in the battle must be one that it can answer.
  void begin(const Battle& battle, int seat, Decider::Counts counts, int playouts, Generator dice);
  /// Finds one line or plays one out. False once there is nothing left to do.
  bool step();
  /// The best line so far. Its first stop is the battle as the search began.
  Plan plan();

 private:
  struct Candidate {
    Line line{};
    /// In the order of finding. It breaks ties.
    std::size_t number = 0;
    /// One for each guess.
    std::vector<float> worths{};
    float sum = 0;
    float rank = 0;
  };

  void guess();
  void find_line();
  void play_line();
  void rank_candidates();
  void drop_laggards();

  LineFinder finder_;
  LineJudge judge_;
  std::optional<Battle> root_;
  std::optional<Battle> guess_;
  std::optional<Battle> trial_;
  std::vector<Candidate> candidates_;
  Decider::Counts counts_;
  Generator dice_;
  int seat_ = 0;
  rules::Unit unit_ = rules::kNoUnit;
  int traces_left_ = 0;
  int playouts_left_ = 0;
  std::int64_t most_orders_ = 0;
  /// The candidate whose playout is next, and the number of guesses at which to drop some.
  std::size_t next_ = 0;
  std::size_t next_review_ = 0;
};

}  // namespace cardtree::bots
