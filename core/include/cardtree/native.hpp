#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/ids.hpp"

namespace cardtree {

/// What a native action may see and do while it resolves. Any call may throw to unwind the command;
/// let that pass.
class NativeCall {
 public:
  NativeCall() = default;
  NativeCall(const NativeCall&) = delete;
  NativeCall& operator=(const NativeCall&) = delete;
  virtual ~NativeCall() = default;

  [[nodiscard]] virtual std::optional<UnitId> source() const = 0;
  [[nodiscard]] virtual std::optional<UnitId> target() const = 0;
  /// The parameter at this place in `NativeAction::params`, after modifiers.
  [[nodiscard]] virtual int argument(std::size_t place) const = 0;
  /// "hp", "max_hp", "block", or the id of a unit variable or status. 0 if the battle has no such.
  [[nodiscard]] virtual int read(UnitId unit, std::string_view field) const = 0;

  /// A number from 0 to `bound` - 1, from the battle's own generator.
  virtual int roll(int bound) = 0;
  /// Resolves one of `NativeAction::performs` as a child, with `amount` as its first parameter.
  virtual void perform(std::string_view action, int amount, std::optional<UnitId> target) = 0;
  /// Sets the result at this place in `NativeAction::results`.
  virtual void set_result(std::size_t place, int value) = 0;
};

/// An action written in C++. Packs call, modify, react to and animate it like any other; its full
/// id is `game:<id>`.
struct NativeAction {
  std::string id{};
  /// Names of whole-number parameters.
  std::vector<std::string> params{};
  /// Names of whole-number results.
  std::vector<std::string> results{};
  /// Ids of the actions that `run` may perform.
  std::vector<std::string> performs{};
  /// Must depend on the call alone: a command with a choice in it is run again for each answer, and
  /// simulations call it from many threads.
  std::function<void(NativeCall&)> run{};
};

}  // namespace cardtree
