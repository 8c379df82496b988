#pragma once

#include "core/rules/interpreter.hpp"
#include "core/rules/sight.hpp"

namespace cardtree::rules {

/// How one viewer's share is cut from a state.
struct Cut {
  Viewer viewer{};
  /// The cards that the viewer is looking at, as the options of its choice.
  std::span<const Card> options{};
  /// By card, its number in the share. If this is empty, a card that is seen keeps its number, and
  /// the hidden ones get the remaining numbers pile by pile.
  std::span<const Card> numbers{};
  /// A running command may hold places in the history, so what is left out of it leaves a gap.
  bool is_in_command = false;
};

/// The viewer's share of a state. Each hidden card is the same blank card, each hidden variable has
/// its default, and each pile whose order is not known is sorted. It has no generators.
State conceal(const Program& program, const State& whole, const Cut& cut);

/// Makes a share into a whole state that looks the same to its viewer. `on_top` are cards that are
/// known to lie on top of their piles, the last one uppermost.
void guess_hidden(const Program& program, State& share, std::uint64_t seed,
                  std::span<const Card> on_top = {});

/// Replaces what `resampling` says is secret. `pause` is the choice that waits, or null.
void resample_state(const Program& program, State& state, const Resampling& resampling,
                    const Pause* pause, bool is_in_command = false);

/// The options of a choice that are cards, if the choice is this viewer's.
std::vector<Card> options_seen_by(const Choice& choice, Viewer viewer);

}  // namespace cardtree::rules
