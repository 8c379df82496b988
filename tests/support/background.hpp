#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/process.hpp"

namespace cardtree::test {

/// Returns once the condition holds. Throws, naming `what`, if it has not after two minutes.
void wait_until(const std::string& what, const std::function<bool()>& condition);

/// A program that runs beside the test. It is killed if it outlives this.
class Background {
 public:
  /// The first word names it. Standard error goes to `err_file` if that is given.
  explicit Background(const std::vector<std::string>& words, std::filesystem::path err_file = {});
  Background(const Background&) = delete;
  Background& operator=(const Background&) = delete;
  ~Background();

  /// What it has written so far.
  [[nodiscard]] std::string out() const;
  [[nodiscard]] std::string err() const;
  void wait_for_err(const std::string& text) const;
  /// The most memory that it has held so far, in KiB.
  [[nodiscard]] std::size_t peak_memory() const;

  void signal(int number) const;
  bool has_ended();
  /// Waits for it to end.
  Finished finish();

 private:
  ScratchFolder folder_;
  pid_t id_ = 0;
  std::optional<int> status_;
};

}  // namespace cardtree::test
