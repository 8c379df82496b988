#pragma once

#include <span>
#include <vector>

#include "core/bots/features.hpp"
#include "core/rules/orders.hpp"

namespace cardtree::bots {

/// Bots end a turn after this many plays. A card that costs nothing and returns to the hand would
/// otherwise be played for ever.
inline constexpr int kMostPlaysInATurn = 100;

/// The term of the option to end the turn.
inline constexpr Key kEndOfTurn = key_of("end");

/// The options of one pick.
class Options {
 public:
  /// Tells an option from the others: a card, a unit, a tile, a way or a place in a choice.
  using Id = std::int32_t;
  /// Ending the turn, or taking no more in a choice.
  static constexpr Id kStop = -1;

  void clear() {
    ids_.clear();
    ends_.erase(ends_.begin() + 1, ends_.end());
    terms.clear();
  }
  /// Makes an option of the terms that were added since the last.
  void close(Id id) {
    ids_.push_back(id);
    ends_.push_back(terms.size());
  }
  [[nodiscard]] std::size_t size() const { return ids_.size(); }
  [[nodiscard]] std::span<const Id> ids() const { return ids_; }
  [[nodiscard]] std::span<const Term> terms_of(std::size_t option) const {
    return terms.all().subspan(ends_[option], ends_[option + 1] - ends_[option]);
  }

  Terms terms{};

 private:
  std::vector<Id> ids_;
  std::vector<std::size_t> ends_{0};
};

/// Breaks every decision into picks among a few options: a card or the end of the turn, then each
/// of its targets; each item of a choice; a way on the map. Subclasses make the picks.
class Decider : public rules::Chooser {
 public:
  /// What keeps it from going round for ever. It carries over from one decision to the next.
  struct Counts {
    int turn = 0;
    int plays = 0;
    int answers = 0;
  };

  explicit Decider(const rules::Program& program) : features_(program) {}
  Decider(const Decider&) = delete;
  Decider& operator=(const Decider&) = delete;
  virtual ~Decider() = default;

  /// What follows is decided on this interpreter's state.
  void attend(rules::Interpreter& interpreter) { interpreter_ = &interpreter; }
  /// Throws a Fault if a card's cost or condition does.
  rules::Order next_order(rules::Unit seat);
  rules::Value answer(std::span<std::int32_t> places) final;

  Counts counts{};

 protected:
  /// A decision begins, in the situation that `features` looks at. It may need no pick.
  virtual void begin_decision(rules::Unit seat) = 0;
  /// The place of one of two or more options.
  virtual std::size_t pick(const Options& options) = 0;

  void look_at(const rules::State& state, rules::Unit seat) { features_.look_at(state, seat); }
  [[nodiscard]] const Features& features() const { return features_; }
  [[nodiscard]] rules::Interpreter& interpreter() const { return *interpreter_; }

 private:
  void open_decision(rules::Unit seat);
  Options::Id picked_id();
  rules::Card pick_card(rules::Unit seat);
  rules::Unit pick_target(rules::Card card);
  rules::Picks pick_named_targets(rules::Card card);
  std::uint16_t pick_way();
  [[nodiscard]] bool is_listed(rules::Card card, std::span<const Options::Id> cards) const;

  Features features_;
  rules::Interpreter* interpreter_ = nullptr;
  Options options_;
  std::vector<Options::Id> cards_;
};

/// While it lives, the decider answers the interpreter's choices.
class Attendance {
 public:
  Attendance(Decider& decider, rules::Interpreter& interpreter) : interpreter_(&interpreter) {
    decider.attend(interpreter);
    interpreter.recover();
    interpreter.answers = {};
    interpreter.resampled.reset();
    interpreter.chooser = &decider;
  }
  Attendance(const Attendance&) = delete;
  Attendance& operator=(const Attendance&) = delete;
  ~Attendance() { interpreter_->chooser = nullptr; }

 private:
  rules::Interpreter* interpreter_;
};

}  // namespace cardtree::bots
