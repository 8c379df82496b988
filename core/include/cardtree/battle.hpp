#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/board.hpp"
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
  /// `battle` is the id of a battle, a run or a gauntlet. `overrides` is null or an object with
  /// keys that replace its own. With an empty `battle` it is the whole set-up of a battle.
  static Result<Encounter> link(const Content& content, std::string_view battle,
                                const Json& overrides = {});

  [[nodiscard]] const Content& content() const;
  /// Null if the overrides are the whole set-up.
  [[nodiscard]] const Definition* battle() const;
  [[nodiscard]] const Json& overrides() const;
  /// The battle's keys, overrides included.
  [[nodiscard]] const Json& setup() const;
  /// Whether it is a run or a gauntlet. A Battle of it then goes through all of its rooms.
  [[nodiscard]] bool is_run() const;
  /// The number of units that take commands. Seats are numbered from 0, the heroes' first, and
  /// every `hero` that is an int is such a number.
  [[nodiscard]] int seats() const;
  /// The unit of a seat, which must exist. A party's is in no row.
  [[nodiscard]] UnitId seat(int number) const;
  /// In a run, that of `Snapshot::battle`.
  [[nodiscard]] const Board& board(const Definition* battle = nullptr) const;
  /// Whether `visible_to` or `sees` makes what a viewer sees differ from `Battle::snapshot`.
  [[nodiscard]] bool has_secrets() const;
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
  /// A card in the battle, a unit, a definition on offer, or the label of a branch. An item of a
  /// branch with `for` has its `branch` too.
  struct Option {
    std::optional<CardId> card{};
    std::optional<UnitId> unit{};
    const Definition* definition = nullptr;
    /// For a branch: its object, with `label` and `effects`. Null over the network.
    const Json* branch = nullptr;
    /// The id, "enemy 0" or the English label.
    std::string label{};
    std::optional<TileId> tile{};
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
  /// The full id of the first action that is given the pick, such as "std:discard"; or "". For
  /// `move_card`, a space and the zone follow.
  std::string purpose{};
};

/// The numbers that a card will use if it is played now, or a move if the turn is ended now. They
/// reveal no draw and no roll. Effects that happen only by chance or by choice are left out of
/// them.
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
    /// How often in a row it will be used; 0 if its effect will not run, or only may.
    int times = 1;
    Derivation derivation{};
    /// The calls of a pack's actions that lead to `effect`, from `call` on.
    std::vector<const Json*> callers{};
    /// Its effect runs only by chance or by choice.
    bool by_chance = false;
    /// It is used together with the number before it, on another target.
    bool alongside = false;
  };

  /// In the order of the effects. One that takes several values has an entry for each: hits of 9,
  /// 4 and 4 are a 9 once and a 4 twice. A number worked out from a draw, a roll or a choice is not
  /// here but in `unknown`, with a value of 0.
  std::vector<Number> numbers{};
  std::vector<Number> unknown{};
  /// The numbers of `let` and `choose`.
  std::vector<Number> others{};
  /// The opponents that its effects will reach.
  std::vector<UnitId> targets{};
  /// For an intent, the move that the unit will make; "" if it will not get to make one.
  std::string move{};
};

/// Where a run stands.
struct RunStatus {
  /// One room on the map.
  struct Place {
    /// Floors are counted from 1 in each act, and columns from 0.
    int floor = 0;
    int column = 0;
    const Definition* room = nullptr;
    /// The battle that is fought there, if the map names one.
    const Definition* battle = nullptr;
    bool visited = false;
    /// Indexes into `map`.
    std::vector<int> next{};
  };

  RunStage stage = RunStage::room;
  /// The act, from 0, and how many there are.
  int act = 0;
  int acts = 0;
  /// The rooms entered so far, in all acts.
  int floors = 0;
  /// The act's map, by floor and then by column.
  std::vector<Place> map{};
  /// The party's index in `map`; none before the act's first room.
  std::optional<int> place{};
  /// The indexes in `map` that the party can go to next. `go N` takes the Nth.
  std::vector<int> ways{};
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
  /// Each play of each copy at each target (the first 4,096 sets of several), then `end`. In a
  /// choice, its answers (the first 256).
  /// Between the battles of a run, each `go`.
  [[nodiscard]] std::vector<Command> legal_commands(int hero) const;
  /// The hero who must answer a choice, else the first who can still act; none once it is over.
  [[nodiscard]] std::optional<int> next_hero() const;
  /// Null unless a command is waiting on it.
  [[nodiscard]] const Choice* choice() const;

  /// In a run, that of the whole run.
  [[nodiscard]] Outcome outcome() const;
  /// None unless the encounter is a run.
  [[nodiscard]] std::optional<RunStatus> run() const;
  [[nodiscard]] int turn() const;
  [[nodiscard]] Snapshot snapshot() const;
  /// Grows when a sandbox command brings in new content.
  [[nodiscard]] const Encounter& encounter() const;

  /// What playing the card would take now; for an X cost, all that the hero has.
  [[nodiscard]] Derivation cost(CardId card) const;
  /// The units that the card can be aimed at; empty if it takes no target.
  [[nodiscard]] std::vector<UnitId> targets(CardId card) const;
  /// What a `play` can take as its next target; empty once it has them all.
  [[nodiscard]] std::vector<Target> next_targets(const Command& play) const;
  /// The seat that can use the unit's abilities, if any.
  [[nodiscard]] std::optional<int> commander(UnitId unit) const;
  /// With no target, numbers leave out whatever depends on one.
  [[nodiscard]] Preview preview(CardId card, std::optional<UnitId> target) const;
  /// The same for a `play` that names its copy, with as many of its targets as it has so far.
  [[nodiscard]] Preview preview(const Command& play) const;
  [[nodiscard]] Preview preview_intent(UnitId unit) const;

  /// The whole state by meaning: ids by name, keys sorted, defaults left out.
  [[nodiscard]] Json state() const;
  /// The same without generators, and with secret zones sorted. If the encounter has secrets, it is
  /// what a spectator sees; for a Share's battle, what its viewer sees.
  [[nodiscard]] Json seen_state() const;
  /// Of `state`, as 16 hex digits. The same on every platform and in every release.
  [[nodiscard]] std::string hash() const;
  /// Of `seen_state`.
  [[nodiscard]] std::string seen_hash() const;

  /// Replaces all that is secret (the order of secret zones, future rolls) with what `seed` gives.
  /// Two battles that look the same to the players are the same afterwards.
  void resample(std::uint64_t seed);
  /// The same, and guesses anew the cards, variables and intents that are hidden from the viewer.
  /// Cards in sight keep their ids. Two battles that look the same to it are the same afterwards.
  void resample(std::uint64_t seed, Viewer viewer);
  /// Whether undoing the last command would be a peek: it drew, rolled or shuffled, or the
  /// encounter hides something.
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
