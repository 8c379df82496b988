#pragma once

#include <functional>
#include <map>
#include <set>

#include "core/battle/unknowns.hpp"
#include "core/rules/watcher.hpp"

namespace cardtree::rules {

/// Whether an effect will happen. Never reorder these: the greater of two is that of both.
enum class Likelihood : std::uint8_t { certain, by_chance, never };

/// The calls through which an effect is reached from its card or move, outermost first.
using Callers = std::vector<const Json*>;

/// One number, as one effect used it on one target.
struct Use {
  /// Null if the effect is not the card's or move's that is previewed; only hits are kept of those.
  const Callers* callers = nullptr;
  /// Whose card or move it is.
  Unit actor = kNoUnit;
  const Effect* effect = nullptr;
  /// The same for all the targets of one run of the effect.
  std::size_t run = 0;
  /// The same for all that one try aside noted; 0 for what really happens.
  std::size_t trial = 0;
  Likelihood likelihood = Likelihood::certain;
  bool is_known = true;
  Unit source = kNoUnit;
  /// None if it is not known.
  Unit target = kNoUnit;
  bool is_hit = false;
  /// How much of a hit the target's block stops.
  Value blocked = 0;
  Derivation number{};
};

/// Watches real commands run on a copy of a battle, and notes each number as the rules use it.
///
/// An effect that happens only by chance or by choice is left out, and a value that is worked out
/// from a roll, a secret or a choice is unknown. Effects of the previewed card or move that do not
/// run are tried aside, on a further copy, so that their numbers can be shown too.
class Rehearsal final : public Watcher {
 public:
  /// What is previewed: a card, or else the next move of each of `actors`.
  struct Subject {
    Card card = kNoCard;
    /// The card takes a target and has none yet.
    bool lacks_target = false;
    Mask actors = 0;
  };

  /// Copies the state, and replaces its secrets, so that no result can depend on them.
  Rehearsal(const Program& program, const State& state, Subject subject);

  /// Runs the commands, as far as a fault. Then tries whatever of the subject they did not reach.
  /// `cast` gives the event with which an actor would begin its card or move as things stand.
  void run_commands(const std::function<void(Interpreter&)>& commands,
                    const std::function<Event(Interpreter&, Unit)>& cast);

  [[nodiscard]] const std::vector<Use>& uses() const { return uses_; }
  /// The move that the actor makes; 0 if it makes none.
  [[nodiscard]] Value move_of(Unit actor) const;
  /// Whether it is unknown which move the actor makes, or at whom.
  [[nodiscard]] bool is_in_doubt(Unit actor) const { return has_bit(doubted_, actor); }
  /// Whether nothing had been left out by the end of the actor's part.
  [[nodiscard]] bool is_sure_of(Unit actor) const;

 private:
  /// An effect that is running.
  struct Running {
    const Effect* effect = nullptr;
    /// As in Use.
    const Callers* callers = nullptr;
    Unit actor = kNoUnit;
    std::size_t run = 0;
    bool was_reached = false;
    /// The units for which it has picked a move.
    Mask planners = 0;
  };

  bool step(const Effect& effect, Frame& frame) override;
  bool admit(const Event& event, std::vector<Derivation>& numbers) override;
  void cancel(const Event& event, std::vector<Derivation>& numbers) override;
  void sift(const Hook& hook, const Event& event, Value first) override;
  Value result(const Event& event, Slot slot, const Expr& expr, Frame& frame) override;

  // rehearsal.cpp
  Running enter(const Effect& effect, Frame& frame);
  [[nodiscard]] bool begins_subject(const Effect& effect, const Frame& frame) const;
  void try_unreached(const Event& cast);
  /// Does the work and takes it all back, but for the uses that it noted.
  void aside(Likelihood likelihood, State* frozen, const std::function<void()>& work);
  /// Tries effects of the subject aside, unless they have been tried.
  void try_aside(const Block& effects, const Frame& frame, Likelihood likelihood);
  /// Whether this is the first time that the running effect asks to try this part aside.
  bool is_untried(const void* part, Likelihood likelihood);
  void leave_out(const Block& effects, Frame& frame);
  void note(const Event* event, Derivation number, bool is_known);
  /// Notes a number of the running flow form.
  void note_flow(std::string_view name, const Expr* expr, Frame& frame);

  // rehearsal_flow.cpp
  bool flow(const Effect& effect, Frame& frame);
  bool branch(const Effect& effect, Frame& frame);
  void note_rounds(const Effect& effect, Frame& frame, bool is_known);
  bool counted_loop(const Effect& effect, Frame& frame);
  bool open_loop(const Effect& effect, Frame& frame);
  bool alternatives(const Effect& effect, Frame& frame);
  void choose(const Effect& effect, Frame& frame);
  [[nodiscard]] bool has_answer() const;
  /// Runs one of several blocks, or none, and tries the others aside.
  bool run_one_of(const std::vector<const Block*>& blocks, const Block* taken, Frame& frame);

  // rehearsal_calls.cpp
  void call(const Effect& effect, Frame& frame);
  void call_known(const Effect& effect, Frame& frame);
  void sketch(const Call& call, Frame& frame, Mask unknown);
  void sketch_on(Event event, Frame& frame, Mask unknown, std::span<const Unit> candidates);
  std::vector<Unit> candidates_for(const Call& call, Frame& frame) const;
  void note_event(const Event& event, std::vector<Derivation>& numbers, Mask unknown);
  void cap_last_hit(const Event& loss, const Derivation& number);
  bool admit_cast(const Event& event);
  void hide_drawn(const Event& event);
  void hide_newcomers(Value first_unit, Value first_card);
  bool spare_last_hero(Unit unit);

  Interpreter interpreter_;
  Subject subject_;
  Unknowns unknowns_;
  std::vector<Use> uses_;
  /// Outermost first.
  std::vector<Running> running_;
  std::size_t runs_ = 0;
  std::size_t trial_ = 0;
  /// What is tried aside gives its budget back, so this bounds the whole.
  std::size_t last_run_ = 0;
  Likelihood likelihood_ = Likelihood::certain;
  /// Nothing has been left out, and no card drawn.
  bool is_sure_ = true;
  /// While `try_unreached` runs, a `stop` stops nothing.
  bool ignores_stops_ = false;

  std::set<Callers> callers_;
  /// The `defer`s that have been queued. With no tree, each one's event has its place here as
  /// `node`.
  std::vector<Running> defers_;
  std::set<std::tuple<const Callers*, Unit, const void*, Likelihood>> tried_;
  std::map<Unit, Value> moves_;
  /// Actors whose effects began; were cut short; hang on a roll; ran after something was left out.
  Mask began_ = 0;
  Mask cut_short_ = 0;
  Mask doubted_ = 0;
  Mask unsure_ = 0;
};

}  // namespace cardtree::rules
