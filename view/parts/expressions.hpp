#pragma once

#include <memory>
#include <string>

#include "cardtree/content.hpp"
#include "core/battle/tree_evaluator.hpp"

namespace cardtree::view {

/// An expression that stands in an animation in place of a number or a condition.
struct AnimationExpression {
  /// The string in the author's file. Null if there is no expression.
  const Json* written = nullptr;
  /// Null if it did not compile.
  const compiler::TreeExpression* code = nullptr;

  explicit operator bool() const { return written != nullptr; }
  /// Two are equal if they are written alike.
  bool operator==(const AnimationExpression& other) const {
    return *this && other ? written->text() == other.written->text() : written == other.written;
  }
};

/// Adds a fault, unless the list has one with the same place and message.
void add_once(Diagnostics& faults, const Diagnostic& fault);

/// Compiles the expressions of one game's animations. It costs nothing until the first of them.
class ExpressionCompiler {
 public:
  explicit ExpressionCompiler(Content content);
  ExpressionCompiler(const ExpressionCompiler&) = delete;
  ExpressionCompiler& operator=(const ExpressionCompiler&) = delete;
  ~ExpressionCompiler();

  AnimationExpression number(const Json& written, Diagnostics& faults);
  AnimationExpression condition(const Json& written, Diagnostics& faults);

  /// Null if there has been no expression.
  [[nodiscard]] const compiler::TreeExpressions* linked() const { return linked_.get(); }

 private:
  compiler::TreeExpressions& link();

  Content content_;
  std::unique_ptr<compiler::TreeExpressions> linked_;
};

}  // namespace cardtree::view
