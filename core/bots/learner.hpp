#pragma once

#include <span>
#include <vector>

#include "core/base/generator.hpp"
#include "core/bots/decider.hpp"
#include "core/bots/policy.hpp"

namespace cardtree::bots {

/// Moves one network's weights along the gradients that it is given, by RMSProp for each row.
class Optimiser {
 public:
  /// A term, with its row looked up.
  struct Use {
    Network::Place place = 0;
    float amount = 0;
  };

  explicit Optimiser(Network& network);

  /// These add the terms to `uses`, and give a new row to each key that has none.
  Row hidden_layer(std::span<const Term> situation, std::vector<Use>& uses, Generator& dice);
  float score(const Row& hidden, std::span<const Term> option, std::vector<Use>& uses);

  /// Asks for the option's score to rise by `push`, and adds what that asks of the hidden layer.
  void push_option(const Row& hidden, std::span<const Use> option, float push, Row& hidden_push);
  void push_situation(const Row& hidden, std::span<const Use> situation, Row hidden_push);
  /// Applies all pushes so far.
  void step(float rate);

 private:
  struct Progress {
    Row push{};
    float mean_square = 0;
    /// The sum of the weights in that mean, which starts at 0 and nears 1.
    float seen = 0;
    bool is_pushed = false;
  };

  Network::Place add(Key key, const Row& row);
  void push(Use use, const Row& direction, float amount);

  Network* network_;
  std::vector<Progress> rows_;
  std::vector<Network::Place> pushed_;
};

/// Learns one part of a policy from its own play, as an actor and a critic. An episode is a battle,
/// or the decisions between the battles of a run.
class Learner {
 public:
  struct Settings {
    /// How much of a later surprise counts for an earlier decision, from one to the next.
    float trace = 0;
    float rate = 0;
    /// How much it values keeping its options open.
    float curiosity = 0;
    /// The share of picks that it makes evenly, and learns nothing from.
    float whims = 0;
    /// The decisions between two steps of the weights, at least.
    std::size_t batch = 0;
  };

  Learner(Policy::Networks& networks, const Settings& settings);

  void begin_decision(const Features& features, bool is_enemies, Generator& dice);
  /// Picks at random, the more likely the higher the score.
  std::size_t pick(const Features& features, const Options& options, Generator& dice);
  /// Adds to what the last decision earned.
  void reward(float worth);
  /// Learns from the episode, which ended with this worth to the heroes and to the enemies. `left`
  /// is the share of the training that is still to come.
  void finish_episode(std::array<float, 2> worth, float left);

 private:
  /// Places in one of the lists below.
  struct Range {
    std::size_t first = 0;
    std::size_t end = 0;
  };
  struct Option {
    Range uses{};
    float score = 0;
    float chance = 0;
  };
  struct Pick {
    Range options{};
    std::size_t taken = 0;
  };
  struct Decision {
    Row worth_layer{};
    Row pick_layer{};
    Range worth_uses{};
    Range pick_uses{};
    Range picks{};
    float foreseen = 0;
    float reward = 0;
    bool is_enemies = false;
  };

  [[nodiscard]] std::span<const Optimiser::Use> uses_in(Range range) const;
  void learn_picks(const Decision& decision, float advantage, float curiosity);

  Settings settings_;
  Optimiser picker_;
  Optimiser critic_;
  Terms terms_;
  std::vector<Optimiser::Use> uses_;
  std::vector<Option> options_;
  std::vector<Pick> picks_;
  std::vector<Decision> decisions_;
  std::size_t unapplied_ = 0;
  /// The mean square of recent surprises. They are measured by its root.
  float surprise_ = 0.25F;
};

}  // namespace cardtree::bots
