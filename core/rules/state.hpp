#pragma once

#include <array>
#include <span>

#include "cardtree/ids.hpp"
#include "core/base/generator.hpp"
#include "core/rules/history.hpp"
#include "core/rules/program.hpp"
#include "core/rules/run_state.hpp"

namespace cardtree::rules {

/// Many growable lists of cards in two flat arrays, so that copying them all is two copies.
class Piles {
 public:
  Piles() = default;
  Piles(const Piles&) = default;
  Piles(Piles&&) noexcept = default;
  /// Keeps the room that these piles have grown, so that they need not grow it again.
  Piles& operator=(const Piles& other);
  Piles& operator=(Piles&&) noexcept = default;
  ~Piles() = default;

  void clear() {
    runs_.clear();
    used_ = 0;
  }
  /// Adds this many empty piles.
  void extend(Value piles) { runs_.resize(runs_.size() + static_cast<std::size_t>(piles)); }

  [[nodiscard]] Value count() const { return runs_.count(); }
  [[nodiscard]] Value size(Value pile) const { return runs_[pile].size; }
  /// From the bottom. Stale once any pile grows.
  std::span<Card> operator[](Value pile) {
    return {items_.data() + runs_[pile].start, runs_[pile].size};
  }
  std::span<const Card> operator[](Value pile) const {
    return {items_.data() + runs_[pile].start, runs_[pile].size};
  }

  void push(Value pile, Card card) {
    Run& run = runs_[pile];
    if (run.size == run.capacity) [[unlikely]] {
      grow(run);
    }
    items_[run.start + run.size++] = card;
  }
  /// The card must be in the pile.
  void remove(Value pile, Card card) {
    assert(std::ranges::count((*this)[pile], card) == 1);
    Run& run = runs_[pile];
    Card* at = &items_[run.start + --run.size];
    for (Card carried = *at; carried != card;) {
      std::swap(carried, *--at);
    }
  }
  /// Gives an empty pile its first room.
  void reserve(Value pile) {
    if (runs_[pile].capacity == 0) {
      grow(runs_[pile]);
    }
  }
  /// Moves the top card down, beneath `depth` others.
  void sink_top(Value pile, Value depth);
  /// Moves every card onto another pile, in order, and calls `note(card)` for each.
  template <typename Note>
  [[gnu::always_inline]] void pour(Value from, Value onto, Note note) {
    assert(from != onto);
    Run& source = runs_[from];
    Card* to = make_room(runs_[onto], source.size);
    for (const Card card : (*this)[from]) {
      note(*to++ = card);
    }
    source.size = 0;
  }
  /// The same for the top `count` cards, one by one from the top.
  template <typename Note>
  [[gnu::always_inline]] void deal(Value from, Value onto, Value count, Note note) {
    assert(from != onto && count <= size(from));
    Card* to = make_room(runs_[onto], count);
    Run& source = runs_[from];
    const Card* top = items_.data() + source.start + source.size;
    source.size = static_cast<std::uint16_t>(source.size - count);
    for (const Card* end = to + count; to != end;) {
      note(*to++ = *--top);
    }
  }

  [[nodiscard]] std::size_t bytes() const {
    return runs_.size() * sizeof(Run) + used_ * sizeof(Card);
  }

 private:
  struct Run {
    std::uint32_t start = 0;
    std::uint16_t size = 0;
    std::uint16_t capacity = 0;
  };

  [[gnu::noinline]] void grow(Run& run);
  /// Adds this many places to the top of a pile, and gives the first.
  [[gnu::always_inline]] Card* make_room(Run& run, Value count) {
    while (run.size + count > run.capacity) [[unlikely]] {
      grow(run);
    }
    Card* first = items_.data() + run.start + run.size;
    run.size = static_cast<std::uint16_t>(run.size + count);
    return first;
  }

  Array<Run> runs_;
  Array<Card> items_ = Array<Card>(1);
  std::uint32_t used_ = 0;
};

struct CardPlace {
  std::uint16_t def = 0;
  Unit owner = kNoUnit;
  std::uint8_t zone = 0;
};

/// A card that has gained another's effects.
struct JoinedCard {
  Card card = kNoCard;
  std::uint16_t def = 0;
};

/// A UnitId whose unit has been forgotten, or has changed sides.
struct Departed {
  UnitId id{};
  std::uint16_t def = 0;
};

/// One side's units from the front, the fallen too.
struct Row {
  std::array<Unit, kMaxUnits> units{};
  std::uint8_t size = 0;
  /// How many UnitIds the side has given out.
  std::uint16_t arrivals = 0;
  Mask members = 0;

  [[nodiscard]] std::span<const Unit> all() const { return {units.data(), size}; }
};

/// Separate, so that one more roll in one leaves the others as they were.
struct Generators {
  Generator shuffles;
  Generator heroes;
  Generator enemies;

  static Generators seeded(std::uint64_t seed) {
    return {Generator::stream(seed, 0), Generator::stream(seed, 1), Generator::stream(seed, 2)};
  }
  bool operator==(const Generators&) const = default;
};

/// A battle between commands, sized by what it holds.
struct State {
  /// Empties it for a battle of this program, keeping its memory. `run` stays as it is.
  void reset(const Program& program);
  /// These add a unit or a card with its default values. It is in no row or pile yet.
  Unit add_unit(const Program& program);
  Card add_card(const Program& program, Value def);
  /// Adds the units and cards that a later state of the same battle has and this one lacks.
  void adopt_newcomers(const State& later);
  [[nodiscard]] std::size_t bytes() const;

  std::int32_t& unit(Unit which, Slot slot) {
    assert(slot >= 0 && slot < unit_width);
    return unit_values[which * unit_width + slot];
  }
  [[nodiscard]] Value unit(Unit which, Slot slot) const {
    return unit_values[which * unit_width + slot];
  }
  std::int32_t& card(Card which, Slot slot) {
    assert(slot >= 0 && slot < card_width);
    return card_values[which * card_width + slot];
  }
  [[nodiscard]] Value card(Card which, Slot slot) const {
    return card_values[which * card_width + slot];
  }
  /// A variable of the unit or card `which`, or of the battle.
  std::int32_t& cell(const Variable& variable, Value which) {
    if (variable.on == On::card) {
      return card(as_card(which), variable.slot);
    }
    return variable.on == On::unit ? unit(as_unit(which), variable.slot)
                                   : battle_values[variable.slot];
  }
  [[nodiscard]] Value cell(const Variable& variable, Value which) const {
    if (variable.on == On::card) {
      return card(as_card(which), variable.slot);
    }
    return variable.on == On::unit ? unit(as_unit(which), variable.slot)
                                   : battle_values[variable.slot];
  }

  /// False between the battles of a run.
  [[nodiscard]] bool in_battle() const { return !run || run->stage == RunStage::battle; }
  [[nodiscard]] bool standing(Unit which) const { return !has_bit(fallen, which); }
  [[nodiscard]] bool is_enemy(Unit which) const { return has_bit(rows[1].members, which); }
  /// None counts as a hero.
  [[nodiscard]] const Row& allies_of(Unit which) const { return rows[is_enemy(which) ? 1 : 0]; }
  [[nodiscard]] const Row& enemies_of(Unit which) const { return rows[is_enemy(which) ? 0 : 1]; }
  [[nodiscard]] Value pile(Unit owner, Value zone) const {
    assert(owner < unit_count && zone >= 0 && zone < zone_count);
    return first_zone_pile + owner * zone_count + zone;
  }
  [[nodiscard]] Value pile_of(Card which) const {
    return pile(cards[which].owner, cards[which].zone);
  }
  [[nodiscard]] bool has(Card which, const Keyword& keyword) const {
    return (card(which, keyword.slot) & keyword.flag) != 0;
  }
  [[nodiscard]] UnitId public_id(Unit which) const {
    assert(ids[which].has_value());
    return *ids[which];
  }
  /// None if the battle has no such.
  [[nodiscard]] Unit find(UnitId id) const;
  [[nodiscard]] Card find(CardId id) const {
    const Value card = static_cast<Value>(id) + 1;
    return card < cards.count() ? as_card(card) : kNoCard;
  }

  /// The units that are at 0 HP, dead or gone; also `kNobody`, and at times `kEnding`.
  Mask fallen = kNobody;
  /// The rule sets that something in the battle holds.
  Mask present = kAlwaysPresent;
  /// The units that take commands, on both sides.
  Mask seats = 0;
  /// One more than there are units, since row 0 is none.
  Value unit_count = 0;
  Value unit_width = 0;
  Value card_width = 0;
  Value zone_count = 0;
  Value first_zone_pile = 0;
  int turn = 0;
  int cards_played = 0;
  /// Cards up to this one came from a deck.
  int last_original = 0;
  Outcome outcome = Outcome::ongoing;
  Generators generators{};
  std::array<Row, 2> rows{};
  /// By unit; none for unit 0.
  std::array<std::optional<UnitId>, kMaxUnits + 1> ids{};

  Array<std::int32_t> unit_values{};
  Array<std::int32_t> card_values{};
  Array<std::int32_t> battle_values{};
  Array<CardPlace> cards{};
  /// For each rule set, the units that hold it. For a card's it is `kEveryone`.
  Array<Mask> holders{};
  /// For each rule set, the cards that bear it; then each unit's zones.
  Piles piles{};
  Array<JoinedCard> joined_cards{};
  Array<Departed> departed{};
  History history{};
  std::optional<RunState> run{};
  /// Set if this is no whole state, but one viewer's share of it.
  std::optional<Viewer> viewer{};
};

/// A rule's counter, in the row of the card or unit that holds it, or of the battle.
inline std::int32_t& counter_of(State& state, Unit owner, Card card, Slot slot) {
  if (card != kNoCard) {
    return state.card(card, slot);
  }
  return owner != kNoUnit ? state.unit(owner, slot) : state.battle_values[slot];
}

/// Calls `visit(which)` for each unit or card that has the variable, or once for the battle.
template <typename Visit>
void for_each_holder(const State& state, const Variable& variable, Visit visit) {
  const Value end = variable.on == On::card ? state.cards.count() : state.unit_count;
  for (Value which = 1; which < (variable.on == On::battle ? 2 : end); ++which) {
    visit(which);
  }
}

}  // namespace cardtree::rules
