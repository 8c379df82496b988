#pragma once

#include <deque>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "core/compiler/linker.hpp"
#include "core/compiler/syntax.hpp"

namespace cardtree::compiler {

/// An expression about one node of an action tree, as an animation writes it.
struct TreeExpression {
  const Expr* code = nullptr;
  /// Its slots are the parts of `event` that the expression names.
  Action event{};
  /// Which parts of the shown state it reads. To read cards is to read units too.
  bool reads_units = false;
  bool reads_cards = false;
};

/// Compiles expressions about finished trees, with the rules' own compiler. It links a program of
/// its own, so no battle or hash depends on it. `TreeEvaluator` runs what it gives.
class TreeExpressions {
 public:
  explicit TreeExpressions(Content content);
  TreeExpressions(const TreeExpressions&) = delete;
  TreeExpressions& operator=(const TreeExpressions&) = delete;

  /// Null, with an error, if the expression is wrong or reads what a snapshot does not hold.
  const TreeExpression* compile_number(const Json& written, Diagnostics& faults);
  const TreeExpression* compile_condition(const Json& written, Diagnostics& faults);

  [[nodiscard]] const Program& program() const { return program_; }
  /// A definition's place in its table of the program. It is matched by full id, so it may belong
  /// to any Content. 0 if it is null, unknown or of another kind.
  [[nodiscard]] Value number_of(const Definition* definition, Kind kind) const;

 private:
  enum class Gives : std::uint8_t { number, condition };

  const TreeExpression* compile_written(const Json& written, Gives gives, Diagnostics& faults);
  /// Gives the event a slot for each name. Where actions give a name different types, `attempt`
  /// picks one.
  void declare_event(const std::vector<const Syntax*>& members, std::size_t attempt, Action& event);
  void inspect(const Expr& code, TreeExpression& expression);
  [[nodiscard]] bool is_hidden(const Expr& code) const;

  Program program_;
  Diagnostics faults_;
  Linker linker_;
  std::map<std::pair<Section, std::string_view>, Value> numbers_;
  /// Every parameter and result of any action, with the types that it has.
  std::map<std::string_view, std::vector<Type>> event_parts_;
  std::deque<TreeExpression> compiled_;
};

}  // namespace cardtree::compiler
