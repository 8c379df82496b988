#include "core/rules/changes.hpp"
#include "core/rules/conceal.hpp"
#include "core/rules/intents.hpp"
#include "core/rules/setup.hpp"

namespace cardtree::rules {
namespace {

/// Fills in what a share hides, from the share and the packs alone.
class Guesser {
 public:
  Guesser(Interpreter& interpreter, const Sight& sight)
      : interpreter_(interpreter),
        program_(*interpreter.program),
        state_(interpreter.state),
        sight_(sight),
        dice_(state_.generators.shuffles) {}

  void guess_all(std::span<const Card> on_top) {
    deal_cards();
    shuffle_piles(on_top);
    for (Unit unit = kFirstUnit; unit < as_unit(state_.unit_count); ++unit) {
      guess_variables(unit);
    }
    guess_variables(kNoUnit);
    for (const Unit unit : UnitsIn{(state_.rows[0].members | state_.rows[1].members)}) {
      if (state_.standing(unit) && sight_.of(unit).hides_intent) {
        guess_intent(unit);
      }
    }
  }

 private:
  /// One card of a deck list.
  struct Listed {
    Unit owner = kNoUnit;
    const DeckEntry* entry = nullptr;
  };

  [[nodiscard]] std::vector<Listed> deck_lists() const {
    std::vector<Listed> listed;
    for (Unit unit = kFirstUnit; unit < as_unit(state_.unit_count); ++unit) {
      const UnitDef& def = program_.units[state_.unit(unit, kUnitDef)];
      for (const std::vector<DeckEntry>* entries : {&def.deck, &def.piles}) {
        for (const DeckEntry& entry : *entries) {
          listed.insert(listed.end(), static_cast<std::size_t>(entry.count), {unit, &entry});
        }
      }
    }
    return listed;
  }

  /// Takes the cards that are in sight off the lists. One that is not on its owner's list has
  /// changed hands, unless the lists are then too short for the `hidden` cards.
  void strike_seen(std::vector<Listed>& unseen, std::size_t hidden) const {
    const auto strike = [&](Value def, Unit owner) {
      const auto found = std::ranges::find_if(unseen, [&](const Listed& each) {
        return each.entry->card_def == def && (owner == kNoUnit || each.owner == owner);
      });
      const bool is_listed = found != unseen.end();
      if (is_listed) {
        unseen.erase(found);
      }
      return is_listed;
    };
    std::vector<Value> strays;
    for (Card card = kFirstCard; card < as_card(state_.cards.count()); ++card) {
      const CardPlace place = state_.cards[card];
      if (place.def != program_.visibility.hidden_card && !strike(place.def, place.owner)) {
        strays.push_back(place.def);
      }
    }
    for (const Value def : strays) {
      if (unseen.size() > hidden) {
        strike(def, kNoUnit);
      }
    }
  }

  [[nodiscard]] bool is_shelf(Value zone) const {
    return zone == program_.built_ins.relics || zone == program_.built_ins.potions;
  }

  [[nodiscard]] bool fits(Value def, Value zone) const {
    const CardDef& card = program_.cards[def];
    return card.home_zone == zone ||
           (card.definition->section == Section::cards && !is_shelf(zone));
  }

  /// Whether any card of a deck is as likely to lie there as any other.
  [[nodiscard]] bool is_ordinary(Value zone) const {
    return zone == program_.built_ins.hand || program_.zones[zone].secret || is_shelf(zone);
  }

  /// Whether the card has a rule for that zone, as a trap has for the zone in which it is set.
  [[nodiscard]] bool waits_in(Value def, Value zone) const {
    const CardDef& card = program_.cards[def];
    const auto is_its_own = [&](const Rule& rule) {
      const auto is_from = [&](Value keyword) {
        return program_.keywords[keyword].definition == rule.definition;
      };
      return rule.held_by == Rule::HeldBy::card && has_bit(rule.zones, zone) &&
             (rule.definition == card.definition || std::ranges::any_of(card.keywords, is_from));
    };
    return std::ranges::any_of(program_.action_store, [&](const Action& action) {
      return std::ranges::any_of(
          std::array{&action.modifiers, &action.replacements, &action.before, &action.after},
          [&](const Hook* hook) { return std::ranges::any_of(hook->rules, is_its_own); });
    });
  }

  void turn_into(Card card, Value def, const DeckEntry* entry) {
    const CardDef& linked = program_.cards[def];
    state_.cards[card].def = static_cast<std::uint16_t>(def);
    take_on_definition(interpreter_, card, linked);
    start_card(interpreter_, card, entry != nullptr ? entry->level : 0);
    if (entry != nullptr) {
      set_initial_values(interpreter_, entry->initial_values, state_.cards[card].owner, card);
    }
  }

  /// Gives each of the cards the first of `unseen` that suits it. Keeps those that get none.
  template <typename Suits>
  void deal(std::vector<Card>& cards, std::vector<Listed>& unseen, Suits suits) {
    std::erase_if(cards, [&](Card card) {
      const CardPlace place = state_.cards[card];
      const auto found = std::ranges::find_if(unseen, [&](const Listed& each) {
        return fits(each.entry->card_def, place.zone) && suits(each, place);
      });
      if (found == unseen.end()) {
        return false;
      }
      turn_into(card, found->entry->card_def, found->entry);
      unseen.erase(found);
      // Those that it passed over would otherwise be likelier to come next.
      if (!is_ordinary(place.zone)) {
        dice_.shuffle(std::span{unseen});
      }
      return true;
    });
  }

  void deal_cards() {
    std::vector<Card> hidden;
    for (Card card = kFirstCard; card < as_card(state_.cards.count()); ++card) {
      const CardPlace place = state_.cards[card];
      if (place.def == program_.visibility.hidden_card && place.zone != 0) {
        hidden.push_back(card);
      }
    }
    if (hidden.empty()) {
      return;
    }
    std::vector<Listed> unseen = deck_lists();
    strike_seen(unseen, hidden.size());
    dice_.shuffle(std::span{unseen});
    dice_.shuffle(std::span{hidden});
    deal(hidden, unseen, [&](const Listed& each, CardPlace place) {
      return !is_ordinary(place.zone) && each.owner == place.owner &&
             waits_in(each.entry->card_def, place.zone);
    });
    deal(hidden, unseen,
         [](const Listed& each, CardPlace place) { return each.owner == place.owner; });
    deal(hidden, unseen, [](const Listed& /*each*/, CardPlace /*place*/) { return true; });
    // These were made during the battle, and may be any card that it can reach.
    for (const Card card : hidden) {
      std::vector<Value> defs;
      for (Value def = 1; def < program_.cards.count(); ++def) {
        if (def != program_.visibility.hidden_card && fits(def, state_.cards[card].zone)) {
          defs.push_back(def);
        }
      }
      if (!defs.empty()) {
        turn_into(card, defs[dice_.below(static_cast<unsigned>(defs.size()))], nullptr);
      }
    }
  }

  void shuffle_piles(std::span<const Card> on_top) {
    for (Unit unit = kFirstUnit; unit < as_unit(state_.unit_count); ++unit) {
      for (Value zone = 1; zone < state_.zone_count; ++zone) {
        if (!has_bit(sight_.of(unit).ordered_zones, zone)) {
          dice_.shuffle(state_.piles[state_.pile(unit, zone)]);
        }
      }
    }
    for (const Card card : on_top) {
      state_.piles.remove(state_.pile_of(card), card);
      state_.piles.push(state_.pile_of(card), card);
    }
  }

  /// A variable is given its first value again if it has one, else any within its bounds.
  void guess_variables(Unit unit) {
    const std::vector<InitialValue>& first_values =
        unit == kNoUnit ? program_.initial_values
                        : program_.units[state_.unit(unit, kUnitDef)].initial_values;
    for (const Value index : sight_.of(unit).hidden_variables) {
      const Variable& variable = program_.variables[index];
      if (variable.on != (unit == kNoUnit ? On::battle : On::unit)) {
        continue;
      }
      const auto first = std::ranges::find(first_values, index, &InitialValue::index);
      const bool is_bounded = variable.min > -kMaxNumber && variable.max < kMaxNumber;
      if (first != first_values.end() && (first->value->traits.rolls || !is_bounded)) {
        set_initial_values(interpreter_, {*first}, unit, kNoCard);
      } else if (variable.type == Kind::boolean) {
        set_variable(interpreter_, variable, unit, dice_.below(2));
      } else if (is_bounded) {
        const auto values = static_cast<unsigned>(variable.max - variable.min + 1);
        set_variable(interpreter_, variable, unit, variable.min + dice_.below(values));
      }
    }
  }

  /// A unit with a cycle goes on from its last move.
  void guess_intent(Unit unit) {
    const UnitDef& def = program_.units[state_.unit(unit, kUnitDef)];
    if (def.moves.empty()) {
      return;
    }
    const std::vector<Value>& cycle = def.behaviours[0].cycle;
    const auto last = std::ranges::find_if(
        cycle, [&](Value move) { return def.moves[move].name == state_.unit(unit, kLastMove); });
    if (last != cycle.end()) {
      state_.unit(unit, kCursor) = static_cast<std::int32_t>(last - cycle.begin() + 1);
    }
    plan_move(interpreter_, unit);
  }

  Interpreter& interpreter_;
  const Program& program_;
  State& state_;
  const Sight& sight_;
  Generator& dice_;
};

}  // namespace

void guess_hidden(const Program& program, State& share, std::uint64_t seed,
                  std::span<const Card> on_top) {
  // An interpreter of its own, since the state's may be in the middle of a recorded command.
  Interpreter interpreter;
  interpreter.program = &program;
  State& state = interpreter.state = std::move(share);
  const Sight sight{program, state, std::exchange(state.viewer, std::nullopt).value_or(Viewer{})};
  state.generators = Generators::seeded(seed);
  if (state.run) {
    state.run->seed(seed);
  }
  interpreter.recover();
  try {
    Guesser{interpreter, sight}.guess_all(on_top);
  } catch (const Fault&) {  // NOLINT(bugprone-empty-catch)
    // What is not guessed yet stays blank, which still makes a sound state.
  }
  share = std::move(state);
}

}  // namespace cardtree::rules
