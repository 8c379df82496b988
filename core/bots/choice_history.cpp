#include "core/bots/choice_history.hpp"

#include <algorithm>

#include "core/battle/match.hpp"

namespace cardtree::bots {
namespace {

constexpr std::uint64_t kMostGuesses = 128;

/// Moves each of these cards that is in a secret zone to the top of it. The first ends up on top.
void stack_piles(Battle& battle, std::vector<CardId> cards) {
  rules::Match& match = battle.match();
  rules::State& state = match.interpreter.state;
  std::ranges::reverse(cards);
  for (const CardId id : cards) {
    const rules::Card card = state.find(id);
    if (card != rules::kNoCard && match.program().zones[state.cards[card].zone].secret) {
      auto pile = state.piles[state.pile_of(card)];
      const auto found = std::ranges::find(pile, card);
      std::rotate(found, found + 1, pile.end());
    }
  }
}

/// A guess at hidden cards cannot have a share's hash, so its question must do.
bool asks_the_same(const Battle& guess, const Choice& choice) {
  const Choice* own = guess.choice();
  return own != nullptr && own->hero == choice.hero && own->min == choice.min &&
         own->max == choice.max &&
         std::ranges::equal(own->options, choice.options, {}, &Choice::Option::label,
                            &Choice::Option::label);
}

}  // namespace

void ChoiceHistory::add(const Command& command, const ActionTree& tree) {
  commands_.push_back(command);
  for (const Change& change : tree.changes) {
    if (change.kind == Change::Kind::card_move && change.card) {
      moved_.push_back(*change.card);
    }
  }
}

std::optional<Battle> ChoiceHistory::reconstruct(const Battle& seen) const {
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
    if (played && (seen.encounter().has_secrets() ? asks_the_same(guess, *seen.choice())
                                                  : guess.seen_hash() == hash)) {
      return guess;
    }
  }
  return std::nullopt;
}

}  // namespace cardtree::bots
