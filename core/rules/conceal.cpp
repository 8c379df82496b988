#include "core/rules/conceal.hpp"

#include "core/rules/choices.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::rules {
namespace {

class Concealer {
 public:
  Concealer(const Program& program, const State& whole, const Cut& cut)
      : program_(program),
        whole_(whole),
        cut_(cut),
        sight_(program, whole, cut.viewer),
        share_(whole),
        seen_(whole.cards.size()),
        numbers_(cut.numbers.begin(), cut.numbers.end()) {
    for (Card card = kFirstCard; card < as_card(whole.cards.count()); ++card) {
      const bool is_seen = sight_.sees(card) || std::ranges::count(cut.options, card) > 0;
      seen_[card] = is_seen ? card : kNoCard;
    }
    if (numbers_.empty()) {
      number_by_pile();
    }
    assert(numbers_.size() == whole.cards.size());
    for (Card& card : seen_) {
      card = numbers_[card];
    }
  }

  State share() && {
    share_.viewer = cut_.viewer;
    share_.generators = Generators::seeded(0);
    conceal_cards();
    conceal_piles();
    conceal_variables();
    conceal_history();
    if (share_.run) {
      share_.run->seed(0);
      for (LastingChange& change : share_.run->lasting) {
        change.card = seen_[change.card];
      }
      std::erase_if(share_.run->lasting, [](const auto& change) { return change.card == kNoCard; });
    }
    return std::move(share_);
  }

 private:
  void number_by_pile() {
    numbers_ = seen_;
    Card spare = kNoCard;
    for (Value pile = whole_.first_zone_pile; pile < whole_.piles.count(); ++pile) {
      for (const Card card : whole_.piles[pile]) {
        if (seen_[card] == kNoCard) {
          while (seen_[++spare] != kNoCard) {
          }
          numbers_[card] = spare;
        }
      }
    }
  }

  void conceal_cards() {
    for (Card card = kFirstCard; card < as_card(whole_.cards.count()); ++card) {
      const Card number = numbers_[card];
      const bool is_hidden = seen_[card] == kNoCard;
      share_.cards[number] = whole_.cards[card];
      if (is_hidden) {
        share_.cards[number].def = static_cast<std::uint16_t>(program_.visibility.hidden_card);
      }
      for (Slot slot = 0; slot < whole_.card_width; ++slot) {
        share_.card(number, slot) = is_hidden ? program_.card_row[slot]
                                              : static_cast<std::int32_t>(whole_.card(card, slot));
      }
    }
    // Entries keep their places, since a running cast may be going through them.
    for (JoinedCard& joined : share_.joined_cards) {
      joined =
          seen_[joined.card] != kNoCard ? JoinedCard{seen_[joined.card], joined.def} : JoinedCard{};
    }
  }

  void conceal_piles() {
    share_.piles.clear();
    share_.piles.extend(whole_.piles.count());
    for (Value rule_set = 1; rule_set < whole_.first_zone_pile; ++rule_set) {
      for (const Card card : whole_.piles[rule_set]) {
        if (seen_[card] != kNoCard) {
          share_.piles.push(rule_set, seen_[card]);
        }
      }
      std::ranges::sort(share_.piles[rule_set]);
      if (share_.holders[rule_set] == kEveryone && share_.piles.size(rule_set) == 0) {
        share_.holders[rule_set] = 0;
        share_.present &= rule_set < std::countr_zero(kSharedPresence) ? ~bit(rule_set) : kEveryone;
      }
    }
    for (Unit unit = kFirstUnit; unit < as_unit(whole_.unit_count); ++unit) {
      for (Value zone = 0; zone < whole_.zone_count; ++zone) {
        const Value pile = whole_.pile(unit, zone);
        for (const Card card : whole_.piles[pile]) {
          share_.piles.push(pile, numbers_[card]);
        }
        if (!has_bit(sight_.of(unit).ordered_zones, zone)) {
          std::ranges::sort(share_.piles[pile]);
        }
      }
    }
  }

  void conceal_variables() {
    for (Value index = kKeptLevelVariable + 1; index < program_.variables.count(); ++index) {
      const Variable& variable = program_.variables[index];
      for_each_holder(whole_, variable, [&](Value which) {
        std::int32_t& cell =
            share_.cell(variable, variable.on == On::card ? Value{numbers_[which]} : which);
        if (!sight_.sees_variable(index, which)) {
          cell = static_cast<std::int32_t>(variable.initial);
        } else if (variable.type == Kind::card) {
          cell = seen_[cell];
        }
      });
    }
    for (Unit unit = kFirstUnit; unit < as_unit(whole_.unit_count); ++unit) {
      for (const Slot slot : {kIntent, kAim, kCursor, kPhase}) {
        share_.unit(unit, slot) = sight_.of(unit).hides_intent ? 0 : share_.unit(unit, slot);
      }
    }
  }

  /// Whether the viewer could not even tell that it happened.
  [[nodiscard]] bool is_unnoticed(const PastEvent& past, const Action& action) const {
    const Verb* verb = action.verb;
    const Unit target = as_unit(past.slots[kTarget]);
    const Value card = action.card_slot != kVia ? past.slots.at(action.card_slot) : 0;
    const bool is_card_hidden = card != 0 && seen_[card] == kNoCard;
    if (verb == nullptr) {
      return sight_.hides_anything() &&
             std::ranges::count(program_.visibility.discreet_actions, &action) > 0;
    }
    if (verb->assigns) {
      const Value index = past.slots[kFirstParam];
      return is_card_hidden ||
             !sight_.sees_variable(index,
                                   program_.variables[index].on == On::card ? card : Value{target});
    }
    if (verb == verb_row("plan") || verb == verb_row("intend")) {
      return sight_.of(target).hides_intent;
    }
    constexpr std::array kOnCards{verb_row("upgrade"), verb_row("grant"),  verb_row("revoke"),
                                  verb_row("join"),    verb_row("reveal"), verb_row("set_cost")};
    return is_card_hidden && std::ranges::count(kOnCards, verb) > 0;
  }

  void conceal_past(PastEvent& past, const Action& action) const {
    // A card that shows later must not tell when it was drawn or made.
    constexpr std::array kFromHiding{verb_row("draw_card"), verb_row("move_card"),
                                     verb_row("create"), verb_row("copy"), verb_row("gain_card")};
    const bool may_be_unseen = std::ranges::count(kFromHiding, action.verb) > 0;
    bool lost_card = false;
    past.slots[kVia] = seen_[past.slots[kVia]];
    for (Slot slot = kFirstParam; slot < action.slots_end(); ++slot) {
      std::int32_t& value = past.slots.at(slot);
      if (action.at(slot).type == Type{Kind::card} && value != 0) {
        const bool is_private = sight_.of(whole_.cards[value].owner).hidden_zones != 0;
        value = may_be_unseen && is_private ? kNoCard : seen_[value];
        lost_card = lost_card || value == 0;
      }
    }
    if (!lost_card) {
      return;
    }
    for (Slot slot = kFirstParam; slot < action.slots_end(); ++slot) {
      if (action.at(slot).type.kind == Kind::card_def || action.at(slot).name == "level") {
        past.slots.at(slot) = 0;
      }
    }
    if (action.verb == verb_row("play_card") || action.verb == verb_row("cast")) {
      past.slots[kTarget] = kNoUnit;
    }
  }

  void conceal_history() {
    share_.history.clear();
    for (Value index = 1; index < whole_.history.count(); ++index) {
      PastEvent past = whole_.history[index];
      const Action& action = *program_.actions[past.action];
      if (!is_unnoticed(past, action)) {
        conceal_past(past, action);
        share_.history.push_back(past);
      } else if (cut_.is_in_command) {
        share_.history.push_back(
            {static_cast<std::int32_t>(program_.built_ins.command->index), past.turn});
      }
    }
  }

  const Program& program_;
  const State& whole_;
  const Cut& cut_;
  Sight sight_;
  State share_;
  /// By card: its number in the share if it is seen, else none.
  Array<Card> seen_;
  Array<Card> numbers_;
};

}  // namespace

State conceal(const Program& program, const State& whole, const Cut& cut) {
  assert(!whole.viewer && program.visibility.hidden_card != 0);
  return Concealer{program, whole, cut}.share();
}

std::vector<Card> options_seen_by(const Choice& choice, Viewer viewer) {
  std::vector<Card> cards;
  for (const Choice::Option& option : choice.options) {
    if (option.card && viewer.seat == choice.hero) {
      cards.push_back(as_card(static_cast<Value>(*option.card) + 1));
    }
  }
  return cards;
}

void resample_state(const Program& program, State& state, const Resampling& resampling,
                    const Pause* pause, bool is_in_command) {
  if (state.viewer) {
    guess_hidden(program, state, resampling.seed);
    return;
  }
  const std::span<const Card> revealed =
      pause != nullptr ? pause->revealed : std::span<const Card>{};
  if (!resampling.viewer || program.visibility.secrets.empty()) {
    resample_secrets(program, state, resampling.seed, revealed);
    return;
  }
  const std::vector<Card> options =
      pause != nullptr ? options_seen_by(pause->choice, *resampling.viewer) : std::vector<Card>{};
  std::vector<Card> on_top;
  for (Value pile = state.first_zone_pile; pile < state.piles.count() && !options.empty(); ++pile) {
    const std::span<const Card> cards = state.piles[pile];
    const auto below = std::ranges::find_if(cards.rbegin(), cards.rend(), [&](Card card) {
      return std::ranges::count(revealed, card) == 0;
    });
    on_top.insert(on_top.end(), below.base(), cards.end());
  }
  state =
      conceal(program, state,
              {.viewer = *resampling.viewer, .options = options, .is_in_command = is_in_command});
  guess_hidden(program, state, resampling.seed, on_top);
}

}  // namespace cardtree::rules
