#pragma once

#include <span>
#include <string>
#include <string_view>

#include "cardtree/json.hpp"

namespace cardtree {

/// How one test went.
struct TestResult {
  /// Its file, or "random".
  std::string group{};
  std::string name{};
  /// Empty if it passed.
  Diagnostics errors{};
  /// What it could not check, such as a battle that did not end.
  Diagnostics warnings{};

  [[nodiscard]] bool passed() const { return errors.empty(); }
};

std::size_t count_failures(std::span<const TestResult> test_results);
/// Its errors and warnings for a terminal. A hint of several lines, such as a tree, keeps them.
std::string failure_text(const TestResult& test_result);
Json to_json(const TestResult& test_result);
/// A JUnit XML report with one suite.
std::string junit_report(std::string_view suite, std::span<const TestResult> test_results);

}  // namespace cardtree
