#pragma once

#include <charconv>
#include <concepts>
#include <deque>
#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace cardtree::app {

/// One flag ("--seed") or positional argument ("BATTLE").
struct Flag {
  std::string name{};
  std::string help{};
  /// What `--help` calls its value. Empty for a switch, which takes none.
  std::string value_name{};
  bool is_required = false;
  bool repeats = false;
  /// Empty if any value will do.
  std::vector<std::string> choices{};
  /// Stores one value. Returns what was expected in its place, or "" if it is good.
  std::function<std::string(const std::string&)> store{};

  Flag& required() {
    is_required = true;
    return *this;
  }
  Flag& one_of(std::vector<std::string> values) {
    choices = std::move(values);
    return *this;
  }
  Flag& shown_as(std::string value) {
    value_name = std::move(value);
    return *this;
  }
};

/// A subcommand's flags, each bound to a variable that keeps its value if the flag is not given.
/// A variable is a bool, string, path, integer or double, or an optional or a vector of one.
class Flags {
 public:
  template <typename Value>
  Flag& add(std::string name, Value& variable, std::string help) {
    Flag& flag = flags_.emplace_back(Flag{.name = std::move(name), .help = std::move(help)});
    bind(flag, variable);
    return flag;
  }

  /// A number that must lie between two bounds, both included.
  template <typename Value, typename Number>
  Flag& add(std::string name, Value& variable, Number least, Number most, std::string help) {
    Flag& flag = add(std::move(name), variable, std::move(help));
    flag.store = [store = std::move(flag.store), least, most](const std::string& text) {
      Number number{};
      const bool fits = read(text, number).empty() && least <= number && number <= most;
      return fits ? store(text) : between(least, most);
    };
    return flag;
  }

  /// A flag that reads its value itself.
  void add(Flag flag) { flags_.push_back(std::move(flag)); }

  [[nodiscard]] const std::deque<Flag>& all() const { return flags_; }

 private:
  static std::string between(double least, double most);
  template <std::integral Integer>
  static std::string between(Integer least, Integer most) {
    return "a whole number from " + std::to_string(least) + " to " + std::to_string(most);
  }

  static std::string read(const std::string& text, std::string& value);
  static std::string read(const std::string& text, std::filesystem::path& value);
  static std::string read(const std::string& text, double& value);
  template <std::integral Integer>
  static std::string read(const std::string& text, Integer& value) {
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    using Limits = std::numeric_limits<Integer>;
    return error == std::errc{} && stop == end ? "" : between(Limits::min(), Limits::max());
  }

  template <typename Value>
  static const char* value_name() {
    if constexpr (std::is_arithmetic_v<Value>) {
      return "N";
    }
    return std::is_same_v<Value, std::filesystem::path> ? "FILE" : "TEXT";
  }

  static void bind(Flag& flag, bool& variable);
  template <typename Value>
  static void bind(Flag& flag, Value& variable) {
    flag.value_name = value_name<Value>();
    flag.store = [&variable](const std::string& text) { return read(text, variable); };
  }
  template <typename Value>
  static void bind(Flag& flag, std::optional<Value>& variable) {
    flag.value_name = value_name<Value>();
    flag.store = [&variable](const std::string& text) { return read(text, variable.emplace()); };
  }
  template <typename Value>
  static void bind(Flag& flag, std::vector<Value>& variable) {
    flag.value_name = value_name<Value>();
    flag.repeats = true;
    flag.store = [&variable](const std::string& text) {
      return read(text, variable.emplace_back());
    };
  }

  std::deque<Flag> flags_;
};

}  // namespace cardtree::app
