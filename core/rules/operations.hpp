#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/rules/value.hpp"

/// The opcodes, the functions and the rows that operation_table.hpp gives.
namespace cardtree::rules {

struct Expr;
struct Frame;

enum class Opcode : std::uint8_t {
#define CARDTREE_OPERATION(name, purity, immediate, local) name,
#include "core/rules/operation_table.hpp"
};

using OperationFunction = Value(const Expr&, Frame&);

namespace op {
#define CARDTREE_OPERATION(name, purity, immediate, local) OperationFunction name;
#include "core/rules/operation_table.hpp"  // NOLINT(readability-duplicate-include)
}  // namespace op

enum class Purity : std::uint8_t {
  /// It depends on its operands alone, so with constants it can be worked out while linking.
  arithmetic,
  /// It reads the state, but never rolls, peeks or faults, so it can be dropped if it is not used.
  inert,
  /// It must run where it is written.
  impure,
};

/// What `Expr::value` holds. `typed` is a value of the expression's own type.
enum class Immediate : std::uint8_t {
  none,
  typed,
  number,
  event_slot,
  unit_slot,
  card_slot,
  battle_slot,
  zone,
  keyword,
  card_type,
  action,
  pool,
};

/// What `Expr::local` is a slot of.
enum class LocalUse : std::uint8_t { none, frame, event };

struct OperationRow {
  std::string_view name;
  OperationFunction* function;
  Purity purity;
  Immediate immediate;
  LocalUse local;
};

/// By opcode.
inline constexpr OperationRow kOperations[] = {
#define CARDTREE_OPERATION(name, purity, immediate, local) \
  {#name, op::name, Purity::purity, Immediate::immediate, LocalUse::local},
#include "core/rules/operation_table.hpp"  // NOLINT(readability-duplicate-include)
};

/// An opcode. It keeps its function at hand, so that running it needs no look in the table.
class Operation {
 public:
  constexpr Operation(Opcode opcode) : opcode_(opcode), function_(row().function) {}

  [[nodiscard]] constexpr Opcode opcode() const { return opcode_; }
  [[nodiscard]] constexpr const OperationRow& row() const {
    return kOperations[static_cast<std::size_t>(opcode_)];
  }
  constexpr bool operator==(Opcode opcode) const { return opcode_ == opcode; }
  Value operator()(const Expr& expr, Frame& frame) const { return function_(expr, frame); }

 private:
  Opcode opcode_;
  OperationFunction* function_;
};

}  // namespace cardtree::rules
