#pragma once

#include <span>
#include <vector>

#include "app/bindings/python/environment/view.hpp"

namespace cardtree::environment {

/// Narrows a list of options down to one. Each option is given an action, and the agent takes one
/// of those. If that leaves several options that differ, they are given other actions, and so on.
class Picker {
 public:
  struct Option {
    /// A card, a card's definition, a unit, a tile, a room (as a node of the map) or an integer.
    /// `none` is to stop.
    rules::Kind kind = rules::Kind::none;
    std::int32_t item = 0;
    /// In its choice, or among the ways.
    int place = 0;
    /// For a branch of a `choose_one`.
    const Json* branch = nullptr;
    Index action = kAbsent;
  };

  Picker(const View& view, const Actions& actions) : view_(&view), actions_(&actions) {}

  void clear() {
    options_.clear();
    naming_ = Naming::branch;
  }
  void add(const Option& option) { options_.add(option); }
  [[nodiscard]] std::span<const Option> options() const { return options_; }

  /// Gives each option an action, even if there is nothing to decide.
  void offer();
  /// The same, unless only one option is left, or several that are alike. It then returns false.
  bool offer_if_open();
  /// Drops the options that have other actions. False, with no change, if none has this one.
  bool keep(Index action);

 private:
  /// What an option's action stands for. These are tried in order.
  enum class Naming : std::uint8_t { branch, item, owner, place };

  /// False if no option has such a name. Else those that have none go by their places.
  bool name_options();
  [[nodiscard]] Index name_of(const Option& option) const;
  void drop_copies();
  /// By level first. Their order in a pile may be a secret.
  void sort_copies();
  void try_next_naming();

  const View* view_;
  const Actions* actions_;
  rules::Array<Option> options_;
  Naming naming_ = Naming::branch;
};

}  // namespace cardtree::environment
