#include "core/compiler/loops.hpp"

#include <fmt/core.h>

#include "core/compiler/expressions.hpp"

namespace cardtree::compiler {
namespace {

/// A search for cycles among actions. One action leads to another if it always does that one, or if
/// a trigger with no limit does, whose condition asks at most whose action it was.
class LoopFinder {
 public:
  explicit LoopFinder(Linker& linker)
      : linker_(linker), marks_(linker.program.actions.size(), Mark::unseen) {}

  void search(const Action& action) {
    constexpr std::size_t kLongestPath = 200;
    Mark& mark = marks_[action.index];
    if (mark == Mark::open) {
      report(action);
    }
    if (mark != Mark::unseen || path_.size() > kLongestPath) {
      return;
    }
    mark = Mark::open;
    follow(action, nullptr, action.body.effects);
    for (const Hook* hook : {&action.before, &action.after}) {
      for (const Rule& rule : hook->rules) {
        if (rule.filter.condition == nullptr && rule.filter.event_test == nullptr &&
            !rule.filter.needs_card && !rule.limits.any && !rule.filter.only_own_card) {
          follow(action, &rule, rule.body.effects);
        }
      }
    }
    mark = Mark::done;
  }

 private:
  enum class Mark : std::uint8_t { unseen, open, done };

  struct Step {
    const Action* action;
    /// Null if the action's own effects lead on.
    const Rule* rule;
    const Call* call;
  };

  void follow(const Action& action, const Rule* rule, const Block& effects) {
    for (const Effect& effect : effects) {
      if (effect.is_call()) {
        path_.push_back({&action, rule, &effect.call});
        search(effect.call.action());
        path_.pop_back();
      } else if (effect.form != Effect::Form::branch && effect.form != Effect::Form::loop) {
        follow(action, rule, effect.body);
      }
    }
  }

  /// A rule that waits for its owner to be the target is not set off again by aiming elsewhere.
  static bool cannot_rearm(const Step& step) {
    const Expr* to = step.call->to;
    const bool aims_at_owner = to == nullptr ||
                               (to->operation == Opcode::local && to->local != kTarget) ||
                               (to->operation == Opcode::event_slot && to->value == kTarget);
    return step.rule != nullptr && step.rule->filter.owner == Rule::Owner::is_target &&
           !aims_at_owner;
  }

  void report(const Action& again) {
    const auto first = std::ranges::find(path_, &again, &Step::action);
    const std::span<const Step> loop{first, path_.end()};
    if (std::ranges::any_of(loop, cannot_rearm)) {
      return;
    }
    std::string chain;
    for (const Step& step : loop) {
      const Definition* home =
          step.rule != nullptr ? step.rule->definition : step.action->definition;
      chain += fmt::format("{}'{}' does {}", chain.empty() ? "" : ", on which ",
                           home != nullptr ? home->id : "a rule",
                           step.call->prototype.action->definition->id);
    }
    const auto ruled =
        std::ranges::find_if(loop, [](const Step& step) { return step.rule != nullptr; });
    linker_.warn((ruled != loop.end() ? ruled->rule->site : loop.front().call->site)->where(),
                 fmt::format("likely endless loop: on {}, {}", again.definition->id, chain),
                 R"(give one of them an "if" or a "limit" that ends it)");
  }

  Linker& linker_;
  Array<Mark> marks_;
  std::vector<Step> path_;
};

}  // namespace

void warn_of_loops(Linker& linker) {
  LoopFinder finder{linker};
  for (const Action& action : linker.program.action_store) {
    finder.search(action);
  }
}

}  // namespace cardtree::compiler
