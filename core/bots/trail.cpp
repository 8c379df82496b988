#include "core/bots/trail.hpp"

#include <algorithm>

#include "core/battle/match.hpp"

namespace cardtree::bots {
namespace {

constexpr std::uint64_t kMostGuesses = 128;

/// Puts those of the cards that lie in a secret zone on top of it, the first uppermost.
void stack_piles(Battle& battle, std::vector<CardId> cards) {
  rules::Match& match = battle.match();
  rules::State& state = match.interpreter.state;
  std::ranges::reverse(cards);
  for (const CardId id : cards) {
    const rules::Card card = rules::private_id(id);
    if (card < state.cards.count() && match.program().zones[state.cards[card].zone].secret) {
      auto pile = state.piles[state.pile_of(card)];
      const auto found = std::ranges::find(pile, card);
      std::rotate(found, found + 1, pile.end());
    }
  }
}

}  // namespace

void Trail::add(const Command& command, const ActionTree& tree) {
  commands_.push_back(command);
  for (const Change& change : tree.changes) {
    if (change.kind == Change::Kind::card_move && change.card) {
      moved_.push_back(*change.card);
    }
  }
}

std::optional<Battle> Trail::retrace(const Battle& seen) const {
  std::vector<CardId> shown = moved_;
  for (const Choice::Option& option : seen.choice()->options) {
    if (option.card) {
      shown.push_back(*option.card);
    }
  }
  const std::string hash = seen.seen_hash();
  for (std::uint64_t seed = 0; seed < kMostGuesses; ++seed) {
    Battle guess = before_;
    guess.resample(seed);
    stack_piles(guess, shown);
    const bool played = std::ranges::all_of(commands_, [&](const Command& command) {
      return static_cast<bool>(guess.apply(command, Detail::none));
    });
    if (played && guess.seen_hash() == hash) {
      return guess;
    }
  }
  return std::nullopt;
}

}  // namespace cardtree::bots
