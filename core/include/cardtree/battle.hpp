#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/command.hpp"
#include "cardtree/content.hpp"
#include "cardtree/snapshot.hpp"
#include "cardtree/tree.hpp"

namespace cardtree {

namespace rules {
struct Program;
class Match;
}  // namespace rules

/// A battle's set-up, linked with just the rules that it can reach. Immutable, cheap to copy and
/// safe to share between threads.
class Encounter {
 public:
  /// `overrides` is null or an object with a battle's keys, which replace that battle's own. With
  /// an empty `battle` it is the whole set-up.
  static Result<Encounter> link(const Content& content, std::string_view battle,
                                const Json& overrides = {});

  [[nodiscard]] const Content& content() const;
  /// Null if the overrides are the whole set-up.
  [[nodiscard]] const Definition* battle() const;
  [[nodiscard]] const Json& overrides() const;
  /// The battle's keys, overrides included.
  [[nodiscard]] const Json& setup() const;
  /// The number of heroes who take commands.
  [[nodiscard]] int seats() const;
  /// Every definition that can affect the battle, by section and full id.
  [[nodiscard]] const std::vector<const Definition*>& definitions() const;

  /// For the engine's own use.
  explicit Encounter(std::shared_ptr<const rules::Program> program)
      : program_(std::move(program)) {}
  [[nodiscard]] const rules::Program& program() const { return *program_; }
  [[nodiscard]] std::shared_ptr<const void> owner_of_names() const { return program_; }

 private:
  std::shared_ptr<const rules::Program> program_;
};

/// How much of a command's resolution to record. It never changes what happens.
enum class Detail : std::uint8_t { none, tree, explained };

/// A question that stops a command until a hero answers it.
struct Choice {
  /// One of: a card in the battle, a unit, a definition on offer, or the label of a branch.
  struct Option {
    std::optional<CardId> card{};
    std::optional<UnitId> unit{};
    const Definition* definition = nullptr;
    /// For a branch: its object, with `label` and `effects`. Null over the network.
    const Json* branch = nullptr;
    /// The id, "enemy 0" or the English label.
    std::string label{};
  };

  int hero = 0;
  int min = 1;
  int max = 1;
  std::vector<Option> options{};
  /// The card, relic or status that asks.
  const Definition* asker = nullptr;
  /// The author's `prompt`: null, a string, or strings by language.
  Json prompt{};
  /// False once the command has shown something that was secret, such as a drawn card or a roll.
  bool can_cancel = false;
};

/// The numbers that a card or move would use now. They reveal no draw and no roll.
struct Preview {
  struct Number {
    /// The card's or move's own effect under which this is.
    const Json* call = nullptr;
    /// The effect itself: `call`, or one inside an action that it calls. Flow forms count too.
    const Json* effect = nullptr;
    const Definition* action = nullptr;
    /// The parameter, or the key of the flow form.
    std::string name{};
    /// Before modifiers.
    int base = 0;
    int value = 0;
    /// How often it would resolve, with the loops around it; 0 under an `if` that fails.
    int times = 1;
    Derivation derivation{};
  };

  /// In the order of the effects. A number that depends on a draw or a roll is absent.
  std::vector<Number> numbers{};
};

struct Opening;

/// A battle as plain data: copy it to try a play, to undo or to search. One thread at a time may
/// use a Battle, though many may copy the same one.
class Battle {
 public:
  /// Sets the battle up and plays to the first decision.
  static Result<Opening> start(const Encounter& encounter, std::uint64_t seed,
                               Detail detail = Detail::tree);
  /// Reads what `seen_state` wrote. The result previews and lists moves; it must not be trusted to
  /// foretell draws, and cannot answer a choice.
  static Result<Battle> from_seen_state(const Encounter& encounter, const Json& state);

  Battle(const Battle& other);
  Battle(Battle&& other) noexcept;
  /// Allocates nothing once both have been as large.
  Battle& operator=(const Battle& other);
  Battle& operator=(Battle&& other) noexcept;
  ~Battle();

  /// Resolves the command and all that it sets off, as far as the next choice. A refusal or a
  /// fault in the rules leaves the battle unchanged; a fault's diagnostic has a location.
  Result<ActionTree> apply(const Command& command, Detail detail = Detail::tree);
  /// Why `apply` would refuse before resolving anything.
  Result<void> allows(const Command& command) const;
  /// Each play of each copy at each target, then `end`. In a choice, its answers (the first 256).
  [[nodiscard]] std::vector<Command> legal_commands(int hero) const;
  /// The hero who must answer a choice, else the first who can still act; none once it is over.
  [[nodiscard]] std::optional<int> next_hero() const;
  /// Null unless a command is waiting on it.
  [[nodiscard]] const Choice* choice() const;

  [[nodiscard]] Outcome outcome() const;
  [[nodiscard]] int turn() const;
  [[nodiscard]] Snapshot snapshot() const;
  /// Grows when a sandbox command brings in new content.
  [[nodiscard]] const Encounter& encounter() const;

  /// What playing the card would take now; for an X cost, all that the hero has.
  [[nodiscard]] Derivation cost(CardId card) const;
  /// The units that the card can be aimed at; empty if it takes no target.
  [[nodiscard]] std::vector<UnitId> targets(CardId card) const;
  /// With no target, numbers leave out whatever depends on one.
  [[nodiscard]] Preview preview(CardId card, std::optional<UnitId> target) const;
  [[nodiscard]] Preview preview_intent(UnitId unit) const;

  /// The whole state by meaning: ids by name, keys sorted, defaults left out.
  [[nodiscard]] Json state() const;
  /// The same without generators, and with secret zones sorted.
  [[nodiscard]] Json seen_state() const;
  /// Of `state`, as 16 hex digits. The same on every platform and in every release.
  [[nodiscard]] std::string hash() const;
  /// Of `seen_state`.
  [[nodiscard]] std::string seen_hash() const;

  /// Replaces all that is secret (the order of secret zones, future rolls) with what `seed` gives.
  /// Two battles that look the same to the players are the same afterwards.
  void resample(std::uint64_t seed);
  /// Whether the last command drew, rolled or shuffled, so that undoing it would be a peek.
  [[nodiscard]] bool revealed_secrets() const;
  /// The heroes as a later battle's `heroes` key: HP, deck, relics, potions and lasting changes.
  [[nodiscard]] Json survivors() const;
  /// What is wrong with the state, such as a card in no zone. Empty unless the engine has a bug.
  [[nodiscard]] std::vector<std::string> broken_invariants() const;

  /// For the engine's own use.
  explicit Battle(std::unique_ptr<rules::Match> match);
  [[nodiscard]] rules::Match& match() const { return *match_; }

 private:
  std::unique_ptr<rules::Match> match_;
};

struct Opening {
  Battle battle;
  /// Everyone in place and no card drawn; `tree` leads from here to `battle`.
  Snapshot before{};
  ActionTree tree{};
};

}  // namespace cardtree
