#include "view/parts/expressions.hpp"

#include <algorithm>
#include <utility>

#include "core/compiler/tree_expressions.hpp"

namespace cardtree::view {

void add_once(Diagnostics& faults, const Diagnostic& fault) {
  if (std::ranges::none_of(faults, [&](const Diagnostic& known) {
        return known.where.file == fault.where.file && known.where.offset == fault.where.offset &&
               known.message == fault.message;
      })) {
    faults.push_back(fault);
  }
}

ExpressionCompiler::ExpressionCompiler(Content content) : content_(std::move(content)) {}
ExpressionCompiler::~ExpressionCompiler() = default;

AnimationExpression ExpressionCompiler::number(const Json& written, Diagnostics& faults) {
  return {&written, link().compile_number(written, faults)};
}

AnimationExpression ExpressionCompiler::condition(const Json& written, Diagnostics& faults) {
  return {&written, link().compile_condition(written, faults)};
}

compiler::TreeExpressions& ExpressionCompiler::link() {
  if (!linked_) {
    linked_ = std::make_unique<compiler::TreeExpressions>(content_);
  }
  return *linked_;
}

}  // namespace cardtree::view
