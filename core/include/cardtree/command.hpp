#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "cardtree/ids.hpp"
#include "cardtree/json.hpp"
#include "cardtree/result.hpp"

namespace cardtree {

/// One of the things that a card is aimed at.
using Target = std::variant<UnitId, CardId, TileId>;

/// What a player asks for. Its text form is what `--do` takes and replays store.
struct Command {
  enum class Kind : std::uint8_t {
    /// `play slash 0`, `play slash#7 enemy 0`, `play mend hero 1`. Potions and abilities
    /// are played too, and `use` is another word for it: `use strike from hero 2 enemy 0`.
    play,
    /// `end`
    end,
    /// `choose 0 2`, or `choose` to pick nothing.
    choose,
    /// `cancel`: takes back the command that is waiting on a choice.
    cancel,
    /// `sandbox {"apply": "weak", "to": "enemies"}`: any effect, done by the hero.
    sandbox,
    /// `go 1`: in a run, takes a way on the map. `go` takes the only one, or leaves a won battle.
    go,
  };

  Kind kind = Kind::end;
  /// The seat that speaks: `hero 1 end`, or `seat 1 end`.
  int hero = 0;
  /// play: the card's id.
  std::string card{};
  /// play: which copy; without it, the first.
  std::optional<CardId> copy{};
  /// play: may be left out when there is only one.
  std::optional<UnitId> target{};
  /// choose: places in the list of options, from 0. go: at most one, in the list of ways.
  std::vector<int> picks{};
  /// sandbox: an effect or a list of them.
  Json effect{};
  /// play: in place of `target`, unless they are one unit: `play leap hero 2 tile:1,3 card:7`.
  std::vector<Target> targets{};
  /// play: the unit whose ability it is.
  std::optional<UnitId> from{};

  /// `target` or `targets`, whichever it has.
  [[nodiscard]] std::vector<Target> all_targets() const;
  /// Adds one, and keeps a lone unit in `target`.
  void add_target(const Target& next);

  bool operator==(const Command&) const = default;
};

/// "enemy 0", "card:7" or "tile:2,3".
std::string to_string(const Target& target);
std::string to_string(const Command& command);
Result<Command> parse_command(std::string_view text);
/// Commands separated by semicolons or line breaks.
Result<std::vector<Command>> parse_commands(std::string_view text);

}  // namespace cardtree
