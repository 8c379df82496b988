#include "core/battle/sandbox.hpp"

#include "core/battle/state_json.hpp"
#include "core/compiler/link.hpp"
#include "core/rules/changes.hpp"
#include "core/rules/recorder.hpp"

namespace cardtree::rules {
namespace {

/// Relinks so that the effects are the program's sandbox body, and carries the state over.
Result<void> relink(Match& match, const Json& effects) {
  const Program& old = match.program();
  compiler::LinkRequest request{old.battle, old.overrides, old.sandbox};
  if (!request.sandbox.empty() && request.sandbox.back() == effects) {
    return {};
  }
  std::erase(request.sandbox, effects);
  request.sandbox.push_back(effects);
  const Result<Encounter> relinked = compiler::link(old.content, std::move(request));
  if (!relinked) {
    return relinked.errors();
  }
  Result<State> carried =
      state_from_json(relinked->program(), state_to_json(old, match.state(), Secrets::kept));
  if (!carried) {
    return carried.errors();
  }
  match.interpreter.state = *std::move(carried);
  match.encounter = *relinked;
  match.interpreter.program = &match.program();
  return {};
}

/// Relinking may bring in variables whose defaults are not 0. This puts a change for each at the
/// front of the tree, so that the old snapshot and the tree still give the new one.
void announce_new_variables(const Match& old, const Match& relinked, ActionTree& tree) {
  if (tree.nodes.empty()) {
    return;
  }
  Match blank{relinked.encounter};
  State& state = blank.interpreter.state = relinked.before;
  ActionTree defaults;
  Recorder recorder{blank.interpreter, defaults, Detail::tree, kNoUnit};
  for (const Variable& variable : relinked.program().variables) {
    if (std::ranges::count(old.program().variables, variable.key, &Variable::key) == 0) {
      for_each_holder(state, variable, [&](Value which) {
        state.cell(variable, which) = 0;
        set_variable(blank.interpreter, variable, which, variable.initial);
      });
    }
  }
  recorder.finish();
  tree.changes.insert(tree.changes.begin(), defaults.changes.begin(), defaults.changes.end());
}

}  // namespace

Result<void> apply_sandbox(Match& match, const Order& order, const Json& effect, Detail detail,
                           ActionTree& tree) {
  Match relinked{match};
  Result<void> done = relink(relinked, effect.is_array() ? effect : Json::array({effect}));
  if (done) {
    done = relinked.begin(order, detail, tree);
  }
  if (done) {
    announce_new_variables(match, relinked, tree);
    match = relinked;
  }
  return done;
}

}  // namespace cardtree::rules
