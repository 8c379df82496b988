#pragma once

#include <optional>

#include "app/bindings/python/environment/layout.hpp"
#include "core/battle/match.hpp"
#include "core/rules/sight.hpp"

namespace cardtree::environment {

/// A battle from one seat, between two commands.
class View {
 public:
  View(Battle& whole, const Actions& actions);

  /// Call it whenever the battle has changed.
  void look_from(rules::Unit seat);

  [[nodiscard]] rules::Unit seat() const { return seat_; }
  [[nodiscard]] rules::Match& whole() const { return *whole_; }
  /// Where the seat's options are listed: the whole battle if no secret has a say in them, and else
  /// the seat's share. A card that the seat sees has the same number in both.
  [[nodiscard]] rules::Match& known() const { return *known_; }
  /// Null if nothing is hidden but the order of secret zones.
  [[nodiscard]] const rules::Sight* sight() const { return sight_ ? &*sight_ : nullptr; }

  /// The standing units of the seat's side (0) or of the other (1): the seat itself, the other
  /// seats, and then the rest from the front.
  [[nodiscard]] std::span<const rules::Unit> units(std::size_t side) const {
    return sides_[side].all();
  }
  /// `kAbsent` for a unit that has fallen. The last slot's action stands for all later units too.
  [[nodiscard]] Index action_for(rules::Unit unit) const { return unit_actions_[unit]; }

 private:
  void line_up(std::size_t side, const rules::Row& row);
  [[nodiscard]] bool misses_own_cards() const;
  void make_share();

  rules::Match* whole_;
  const Actions* actions_;
  bool can_options_tell_secrets_;
  /// The zones from which a seat may play.
  rules::Mask zones_at_hand_ = 0;
  rules::Match share_;

  rules::Unit seat_ = rules::kNoUnit;
  rules::Match* known_;
  std::optional<rules::Sight> sight_;
  std::array<rules::Row, 2> sides_{};
  std::array<std::int16_t, kMaxUnits + 1> unit_actions_{};
};

}  // namespace cardtree::environment
