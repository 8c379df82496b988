#include <fmt/core.h>

#include "core/content/data.hpp"
#include "core/rules/life_cycle.hpp"
#include "core/rules/verb_table.hpp"

namespace cardtree::rules {
namespace {

class GameCall final : public NativeCall {
 public:
  GameCall(Interpreter& interpreter, Event& event, const Frame& caller)
      : interpreter_(interpreter), event_(event), caller_(caller), action_(*event.action) {}

  [[nodiscard]] std::optional<UnitId> source() const override { return shown(event_.source()); }
  [[nodiscard]] std::optional<UnitId> target() const override { return shown(event_.target()); }

  [[nodiscard]] int argument(std::size_t place) const override {
    return static_cast<int>(event_[slot_between(kFirstParam, action_.params_end(), place)]);
  }

  [[nodiscard]] int read(UnitId unit, std::string_view field) const override {
    const Program& program = *interpreter_.program;
    const Unit which = interpreter_.state.find(unit);
    for (const Variable& variable : program.variables) {
      if (variable.on == On::unit && !field.empty() && variable.shown_as == field) {
        return interpreter_.state.unit(which, variable.slot);
      }
    }
    for (const Value index : program.statuses_in_order) {
      if (names(*program.statuses[index].definition, field)) {
        return interpreter_.state.unit(which, program.statuses[index].slot);
      }
    }
    return 0;
  }

  int roll(int bound) override {
    return static_cast<int>(interpreter_.generator_for(event_.source()).below(std::max(bound, 1)));
  }

  void perform(std::string_view id, int amount, std::optional<UnitId> target) override {
    const auto found = std::ranges::find_if(
        action_.performs, [&](const Action* each) { return names(*each->definition, id); });
    if (found == action_.performs.end()) {
      misused(fmt::format("'{}' is not among the actions that it performs", id));
    }
    const Action& action = **found;
    Event child{action, event_.source(), target ? interpreter_.state.find(*target) : kNoUnit};
    child[kVia] = event_.via();
    if (action.param_count > 0) {
      child[kFirstParam] = std::max<Value>(amount, action.slots[0].min);
    }
    if (action.aim == Aim::none || interpreter_.state.standing(child.target())) {
      rules::perform(interpreter_, child, caller_);
    }
  }

  void set_result(std::size_t place, int value) override {
    event_[slot_between(action_.params_end(), action_.slots_end(), place)] =
        checked(value, place_of(event_));
  }

 private:
  static bool names(const Definition& definition, std::string_view id) {
    return definition.id == id || definition.full_id == id;
  }

  [[nodiscard]] std::optional<UnitId> shown(Unit unit) const {
    return unit != kNoUnit ? std::optional{interpreter_.state.public_id(unit)} : std::nullopt;
  }

  [[nodiscard]] Slot slot_between(Slot first, Slot end, std::size_t place) const {
    if (std::cmp_greater_equal(place, end - first)) {
      misused(fmt::format("it has no parameter or result at place {}", place));
    }
    return first + static_cast<Slot>(place);
  }

  [[noreturn]] void misused(std::string_view how) const {
    fail(place_of(event_),
         fmt::format("in the native action '{}': {}", action_.definition->id, how));
  }

  Interpreter& interpreter_;
  Event& event_;
  const Frame& caller_;
  const Action& action_;
};

}  // namespace

void run_game_action(Interpreter& interpreter, Event& event, const Frame& caller) {
  const Content::Data& content = interpreter.program->content.data();
  const NativeAction& native = content.natives[*content.built_in.at(event.action->definition)];
  const Nesting nesting{interpreter, &event.action->definition->body};
  GameCall call{interpreter, event, caller};
  if (native.run && !interpreter.is_paused) {
    native.run(call);
  }
}

}  // namespace cardtree::rules
