#pragma once

#include <set>

#include "core/share/tree_sight.hpp"

namespace cardtree::share {

/// Turns the changes of the whole battle into those that one viewer is shown.
///
/// The hidden cards of a pile cannot be told apart. Whichever of them leaves the pile or comes into
/// sight takes the highest of their ids. So the ids depend only on what the viewer has seen.
class ShownChanges {
 public:
  /// A change for the viewer, and the whole battle's id of the card that it is about.
  struct Entry {
    Change change{};
    std::optional<CardId> card{};
  };

  /// `ids` gives the share's id for each of the whole battle's.
  ShownChanges(const TreeSight& sight, Snapshot whole, Snapshot shown, std::vector<CardId> ids);

  void follow(const Change& change);
  /// Shows a card, wherever it lies, until it moves or `stop_looking` is called.
  void look_at(CardId card);
  void stop_looking();
  /// Hides and shows all cards as the sight now says, with these in sight too.
  void review_cards(const TreeSight& sight, std::span<const CardId> looked_at);
  /// Adds what still differs from the share's snapshot: values and orders that came into sight or
  /// left it.
  void catch_up_with(const Snapshot& target);

  /// The changes since the last call.
  std::vector<Entry> take() { return std::exchange(entries_, {}); }
  [[nodiscard]] const Snapshot& shown() const { return shown_; }
  [[nodiscard]] const std::vector<CardId>& ids() const { return ids_; }
  /// The card as the viewer has it; null if it has not been made.
  [[nodiscard]] const Snapshot::Card* shown_card(CardId card) const;
  [[nodiscard]] CardId id_of(CardId card) const { return ids_.at(static_cast<std::size_t>(card)); }

 private:
  void add(Change change, std::optional<CardId> card = {});
  [[nodiscard]] bool should_see(CardId card) const;
  [[nodiscard]] bool is_visible(const Change& change, rules::On on) const;
  void single_out(CardId card);
  void show(CardId card);
  void hide(CardId card);
  void follow_move(const Change& change);
  void follow_card_change(const Change& change);
  void catch_up_values(const Change& model, Variables from, const Variables& to);
  void catch_up_unit(UnitId id, const Snapshot::Unit& target);

  const TreeSight* sight_;
  Snapshot whole_;
  Snapshot shown_;
  std::vector<CardId> ids_;
  std::set<CardId> looked_at_;
  std::vector<Entry> entries_;
};

}  // namespace cardtree::share
