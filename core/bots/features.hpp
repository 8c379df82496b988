#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/bots/network.hpp"
#include "core/rules/chooser.hpp"
#include "core/rules/sight.hpp"

namespace cardtree::bots {

/// A list of terms that keeps its memory, and costs little to add to.
class Terms {
 public:
  Terms() = default;
  Terms(const Terms&) = delete;
  Terms& operator=(const Terms&) = delete;
  ~Terms() = default;

  void clear() { end_ = items_.data(); }
  [[gnu::always_inline]] void add(Key key, float amount = 1) {
    if (end_ == room_end_) [[unlikely]] {
      grow();
    }
    end_->key = key;
    end_++->amount = amount;
  }
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(end_ - items_.data()); }
  [[nodiscard]] std::span<const Term> all() const { return {items_.data(), size()}; }

 private:
  void grow();

  std::vector<Term> items_;
  Term* end_ = nullptr;
  Term* room_end_ = nullptr;
};

/// Puts what a seat can see into terms. It reads nothing that is secret from that seat.
class Features {
 public:
  explicit Features(const rules::Program& program);

  /// What follows is about this state, as this seat sees it.
  void look_at(const rules::State& state, rules::Unit seat);

  /// The units, the hand and the battle's variables: few terms, since each costs at every decision.
  void describe_briefly(Terms& terms) const;
  /// Those more finely, and the seat's other cards.
  void describe_fully(Terms& terms) const;

  // Each of these adds the terms of one option.
  void describe_play(rules::Card card, Terms& terms) const;
  void describe_way(rules::Value node, Terms& terms) const;
  /// `use` says what the item is picked for, such as the key of the card that is aimed at it.
  void describe_item(Key use, rules::Kind kind, rules::Value item, Terms& terms) const;
  /// For a card among the options of its choice, which it sees wherever that card is.
  void describe_shown_card(Key use, rules::Card card, Terms& terms) const;

  [[nodiscard]] bool sees(rules::Card card) const { return !sight_ || sight_->sees(card); }
  [[nodiscard]] Key name_of(rules::Card card) const {
    return cards_[sees(card) ? state_->cards[card].def : program_->visibility.hidden_card];
  }

 private:
  /// A variable or a status.
  struct Number {
    Key name = 0;
    rules::Slot slot = 0;
    /// 0 for a status.
    rules::Value variable = 0;
  };

  /// The numbers that matter in a battle, or those that matter between battles.
  struct Numbers {
    std::vector<Number> of_units{};
    std::vector<Number> of_cards{};
    std::vector<Number> of_battle{};
  };

  template <bool IsFull>
  void describe(Terms& terms) const;
  template <bool IsFull>
  void describe_unit(rules::Unit unit, Terms& terms) const;
  void describe_cards(Terms& terms) const;
  void describe_target(Key use, rules::Unit unit, Terms& terms) const;
  void describe_tile(Key use, rules::Value tile, Terms& terms) const;
  [[nodiscard]] Key relation_to(rules::Unit unit) const;
  [[nodiscard]] Key name_of(rules::Unit unit) const {
    return units_[state_->unit(unit, rules::kUnitDef)];
  }
  [[nodiscard]] Key intent_of(rules::Unit unit) const;
  [[nodiscard]] rules::Value read(const Number& number, rules::Unit unit) const;

  const rules::Program* program_;
  // The keys of the program's definitions, by index.
  rules::Array<Key> cards_;
  rules::Array<Key> units_;
  rules::Array<Key> moves_;
  rules::Array<Key> zones_;
  rules::Array<Key> rooms_;
  std::array<Numbers, 2> numbers_;
  rules::Slot tile_slot_ = 0;

  const rules::State* state_ = nullptr;
  const Numbers* numbers_now_ = nullptr;
  /// None unless the encounter hides more than the order of piles.
  std::optional<rules::Sight> sight_;
  rules::Unit seat_ = rules::kNoUnit;
};

}  // namespace cardtree::bots
