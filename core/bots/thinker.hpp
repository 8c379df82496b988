#pragma once

#include <memory>
#include <optional>

#include "cardtree/bot.hpp"
#include "core/bots/search.hpp"
#include "core/bots/shared_training.hpp"

namespace cardtree::bots {

/// What a Bot holds: a bot of any kind that thinks in small steps, so that a window can let it
/// think between two frames. How the steps are spread changes no command.
class Thinker {
 public:
  /// All that carries over from one command to the next.
  struct Memory {
    BotOptions options{};
    Generator dice{};
    /// The encounter that it played last.
    std::optional<Encounter> encounter{};
    /// Null unless it has been given one, or has finished its training.
    std::shared_ptr<const Policy> policy{};
    bool was_given_policy = false;
    std::shared_ptr<SharedTraining> training{};
    Plan plan{};
    Decider::Counts counts{};
    /// For `greedy`.
    int turn = 0;
    int commands_this_turn = 0;
  };

  Thinker(const BotOptions& options, std::uint64_t seed);
  explicit Thinker(Memory memory) : memory_(std::move(memory)) {}

  [[nodiscard]] const Memory& memory() const { return memory_; }
  /// It then plays every encounter by this policy, and does not train.
  void use(std::shared_ptr<const Policy> policy);

  /// Trains a little for the encounter. False if there is no more to do.
  bool train(const Encounter& encounter);
  /// From 0 to 1, while it is training.
  [[nodiscard]] std::optional<float> training_progress() const;

  /// Begins on the command of a seat that can act, and drops any earlier question.
  void begin(int seat);
  /// Gives the command once it has it. Each step until then must be given the same battle.
  std::optional<Command> step(const Battle& battle, EarlyStop stop = {});
  /// For this command, it makes do with the training that it has had so far.
  void skip_training() { skips_training_ = true; }
  /// The next step gives the best command that it has found.
  void hurry() { skips_training_ = is_hurried_ = true; }

 private:
  void meet(const Encounter& encounter);
  void equip(std::shared_ptr<const Policy> policy);
  Command greedy_command(const Battle& battle, EarlyStop stop);
  Command learned_command(const Battle& battle);
  std::optional<Command> search_step(const Battle& battle);

  Memory memory_;
  /// The policy that these two play by. They are made when they are first needed.
  std::shared_ptr<const Policy> policy_;
  std::unique_ptr<LearnedPlayer> player_;
  std::unique_ptr<Search> search_;
  int seat_ = 0;
  bool is_searching_ = false;
  bool skips_training_ = false;
  bool is_hurried_ = false;
};

}  // namespace cardtree::bots
