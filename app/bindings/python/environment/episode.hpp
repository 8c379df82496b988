#pragma once

#include <memory>
#include <stdexcept>

#include "app/bindings/python/environment/decision.hpp"
#include "cardtree/bot.hpp"

namespace cardtree::environment {

/// A mistake in a pack's rules has shown.
struct RulesError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// All that the episodes of one environment share.
struct Task {
  /// Throws `std::invalid_argument` for a setting that does not fit the encounter. With no `seats`,
  /// the agent has those of the heroes.
  Task(Encounter linked, const std::optional<std::vector<int>>& seats, const BotOptions& bot,
       std::optional<UnitSlots> unit_slots, int most_steps);

  Encounter encounter;
  /// The seats that the agent plays, which are all on one side. A bot plays the others.
  std::vector<int> agent_seats;
  Side side;
  BotOptions others;
  int max_steps;
  Actions actions;
  Entries entries;
};

/// One battle or run after another, as an agent plays them. Its functions throw a RulesError, after
/// which it needs a `reset`.
class Episode {
 public:
  struct Step {
    double reward = 0;
    bool terminated = false;
    bool truncated = false;
    /// The action was masked out, or something hidden forbids it. The battle is as it was.
    bool refused = false;
  };

  explicit Episode(std::shared_ptr<const Task> task);
  Episode(const Episode&) = delete;
  Episode& operator=(const Episode&) = delete;
  ~Episode() = default;

  /// Starts the battle of this seed. Without one, the last seed that was given decides it.
  void reset(std::optional<std::uint64_t> seed);
  Step step(Index action);
  /// False before the first `reset`, and after the step that ended it.
  [[nodiscard]] bool is_running() const { return is_running_; }
  [[nodiscard]] bool has_begun() const { return seed_.has_value(); }

  /// These write into memory that is all zeros. At the end, the mask has `stop` alone.
  void observe(std::span<float> observation) const;
  void mask(std::span<std::int8_t> mask) const;

  [[nodiscard]] std::uint64_t seed() const { return seed_.value(); }
  /// The seat from which it is observed.
  [[nodiscard]] int seat() const { return seat_; }
  /// Those of all seats so far. They are not kept, so this plays the episode again.
  [[nodiscard]] std::vector<Command> commands() const;
  /// Goes on in another battle that looks the same to the seat, from the start of its decision.
  /// `commands` is of no use afterwards.
  void guess_secrets(std::uint64_t seed);

 private:
  /// Lets the bot play until the agent is asked, or the episode is over.
  void play_to_decision();
  void open_decision();
  /// False if something hidden forbids it.
  bool carry_out_decision();
  /// The order for the whole battle, if that allows it.
  std::optional<rules::Order> unveil(rules::Order order);
  [[nodiscard]] bool is_over() const;

  std::shared_ptr<const Task> task_;
  Battle battle_;
  View view_;
  Decision decision_;
  std::optional<Bot> bot_;
  /// Never written to, since no tree is recorded.
  ActionTree no_tree_;

  Generator seeds_;
  /// Picks among hidden cards.
  Generator dice_;
  std::optional<std::uint64_t> seed_;
  rules::Array<Index> actions_taken_;
  int seat_ = 0;
  bool is_capped_ = false;
  bool is_running_ = false;
  /// Null but for an episode that is being played again.
  std::vector<Command>* log_ = nullptr;
};

}  // namespace cardtree::environment
