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

/// Reads typed values and reports those out of range. An absent key or a value of
/// the wrong kind gives nothing and no message, since `check_schema` reports those.
class ValueReader {
 public:
  explicit ValueReader(Diagnostics& faults) : faults_(faults) {}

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
  Diagnostics& faults_;
};

}  // namespace cardtree::view
