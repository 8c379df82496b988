#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "cardtree/json.hpp"
#include "cardtree/timeline.hpp"
#include "view/assets/geometry.hpp"

namespace cardtree::view {

/// The longest time that an author may write.
inline constexpr Millis kMaxMs = 600'000;

/// The items of a list, or the value alone; nothing for null.
std::span<const Json> one_or_many(const Json& json);

/// The enumerator whose value is the word's index in `words`. Unset for any other word.
template <typename Enum>
std::optional<Enum> word_in(const Json& json, std::span<const std::string_view> words) {
  const auto found = std::ranges::find(words, json.text());
  if (found == words.end()) {
    return std::nullopt;
  }
  return static_cast<Enum>(found - words.begin());
}

/// Whether it is a string that does not hold a plain number.
inline bool is_expression(const Json& json) { return json.is_string() && !json.real(); }

/// The same for a key that also takes words, such as `"at": "cue"`. A lone word is no expression.
inline bool is_expression_among_words(const Json& json) {
  return is_expression(json) &&
         json.text().find_first_not_of("abcdefghijklmnopqrstuvwxyz_") != std::string::npos;
}

/// What an expression gave for one action.
struct WorkedOut {
  const Json* written = nullptr;
  /// Unset if it faulted.
  std::optional<double> value{};
};

/// Reads typed values and reports those out of range. An absent key or a value of
/// the wrong kind gives nothing and no message, since `check_schema` reports those.
///
/// An expression gives its value in `worked_out`, held within the range and rounded down where a
/// whole number is needed. If it has no value there, it counts as absent.
class ValueReader {
 public:
  explicit ValueReader(Diagnostics& faults, std::span<const WorkedOut> worked_out = {})
      : faults_(faults), worked_out_(worked_out) {}

  std::optional<Millis> ms(const Json& json);
  std::optional<int> whole(const Json& json, int least, int most);
  std::optional<float> real(const Json& json, float least = -100'000, float most = 100'000);
  /// `[x, y]`.
  std::optional<Vec2> pair(const Json& json);
  std::optional<Color> color(const Json& json);

  void error(const Location& where, std::string message, std::string hint = {});
  void warn(const Location& where, std::string message, std::string hint = {});
  [[nodiscard]] Diagnostics& faults() { return faults_; }

 private:
  [[nodiscard]] std::optional<double> value_of(const Json& json, double least, double most) const;

  Diagnostics& faults_;
  std::span<const WorkedOut> worked_out_;
};

}  // namespace cardtree::view
