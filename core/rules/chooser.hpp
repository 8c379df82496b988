#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "cardtree/content.hpp"
#include "core/rules/ids.hpp"

namespace cardtree::rules {

/// A Choice in numbers, which is cheap to make.
struct OpenChoice {
  struct Option {
    /// As in Choice.
    const Json* branch = nullptr;
    /// `Kind::none` for a branch without `for`.
    Kind kind = Kind::none;
    Value item = 0;
  };

  Unit seat = kNoUnit;
  Value min = 0;
  Value max = 0;
  const Definition* asker = nullptr;
  std::string_view purpose{};
  std::vector<Option> options{};
};

/// Answers the seats' choices as they come, so that no command has to wait.
class Chooser {
 public:
  /// Answers `asked`: puts the places of its picks at the start of `places`, and counts them.
  virtual Value answer(std::span<std::int32_t> places) = 0;

  /// It is kept here for its memory.
  OpenChoice asked{};

 protected:
  ~Chooser() = default;
};

}  // namespace cardtree::rules
