#pragma once

#include "app/bindings/python/environment/picker.hpp"

namespace cardtree::environment {

/// Builds a seat's next command from picks: a card or the end of the turn, and then each of the
/// card's targets; each item of a choice; or a way on the map. Its functions throw a Fault if a
/// card's cost or condition does.
class Decision {
 public:
  enum class Progress : std::uint8_t {
    /// No option has that action, and nothing has changed.
    refused,
    /// It needs another action.
    open,
    /// `order` or `answer` is ready.
    made,
  };

  Decision(const View& view, const Actions& actions);

  /// Begins on the battle as the view now shows it.
  void begin();
  Progress take(Index action);
  /// Begins again without the order, since something hidden forbids it.
  void forbid_order();

  [[nodiscard]] Question question() const { return question_; }
  [[nodiscard]] std::span<const Picker::Option> options() const { return picker_.options(); }
  /// The actions that have been taken since it began.
  [[nodiscard]] std::span<const Index> taken() const { return taken_; }
  /// Its cards are numbered as in `View::known`.
  [[nodiscard]] const rules::Order& order() const { return order_; }
  /// For the question `choice`.
  [[nodiscard]] const std::vector<int>& answer() const { return answer_; }

 private:
  void list_first_options();
  void list_cards();
  void list_ways();
  /// These two list nothing, and return false, if there is no more to pick.
  bool list_targets();
  bool list_items();
  /// Takes the option, and lists the next ones. False if there is no more to pick.
  bool accept(Picker::Option option);
  [[nodiscard]] rules::Order with_pick(rules::Value item) const;
  void add_unless_forbidden(rules::Kind kind, rules::Value item);
  [[nodiscard]] Picker::Option as_option(const Choice::Option& option) const;

  const View* view_;
  Picker picker_;
  std::unordered_map<const Definition*, rules::Value> card_defs_;

  Question question_ = Question::command;
  rules::Array<Index> taken_;
  rules::Order order_{};
  std::size_t targets_picked_ = 0;
  std::vector<int> answer_;
  /// Whole plays, and the beginnings of plays that have no other ending.
  std::vector<rules::Order> forbidden_;
};

}  // namespace cardtree::environment
