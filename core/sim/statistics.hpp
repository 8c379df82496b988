#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <map>

#include "core/sim/int128.hpp"

namespace cardtree::sim {

/// A figure and its 95% confidence interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;

  [[nodiscard]] bool excludes_zero() const { return low > 0 || high < 0; }
};

/// `part / whole`, or 0 if `whole` is 0.
double ratio(Int128 part, std::uint64_t whole);
/// With Wilson's interval, which holds near 0 and 1 too.
Estimate proportion(std::uint64_t hits, std::uint64_t trials);
/// One proportion less another that was measured apart from it, with Newcombe's interval.
Estimate difference(const Estimate& first, const Estimate& second);
/// The change in a proportion over paired trials. `gained` pairs went from failure to success, and
/// `lost` pairs the other way. The interval is Agresti and Min's, which never has zero width.
Estimate paired_change(std::uint64_t gained, std::uint64_t lost, std::uint64_t pairs);

/// The sums are exact, so the order of adding cannot change a result.
struct Moments {
  Int128 sum = 0;
  Int128 squares = 0;

  [[gnu::always_inline]] void add(std::int64_t value) {
    constexpr std::int64_t kSquaresFit = std::int64_t{1} << 31U;
    sum += value;
    squares += -kSquaresFit < value && value < kSquaresFit ? value * value : Int128{value} * value;
  }
  void merge(const Moments& other);
  /// The sample standard deviation.
  [[nodiscard]] double deviation(std::uint64_t count) const;
  [[nodiscard]] Estimate mean(std::uint64_t count) const;
};

/// A histogram of values from 0 up. A value of 1,000 or more is counted by its first two digits,
/// which bounds the memory. The moments and the extremes stay exact.
class Distribution {
 public:
  using Histogram = std::map<std::int64_t, std::uint64_t>;

  Distribution() = default;
  Distribution(const Moments& moments, std::int64_t least, std::int64_t most,
               const Histogram& histogram);

  void add(std::int64_t value) {
    moments_.add(value);
    least_ = std::min(least_, value);
    most_ = std::max(most_, value);
    file(value, 1);
  }
  void merge(const Distribution& other);

  [[nodiscard]] std::uint64_t count() const;
  [[nodiscard]] const Moments& moments() const { return moments_; }
  [[nodiscard]] double mean() const { return ratio(moments_.sum, count()); }
  [[nodiscard]] double deviation() const { return moments_.deviation(count()); }
  [[nodiscard]] std::int64_t least() const { return std::min(least_, most_); }
  [[nodiscard]] std::int64_t most() const { return most_; }
  /// The lowest value with at least this percentage of all values at or below it.
  [[nodiscard]] std::int64_t percentile(int percent) const;
  /// Holds only the values that occurred.
  [[nodiscard]] Histogram histogram() const;

 private:
  static constexpr std::size_t kExactBelow = 1000;

  void file(std::int64_t value, std::uint64_t times) {
    if (static_cast<std::uint64_t>(value) < kExactBelow) [[likely]] {
      small_[static_cast<std::size_t>(value)] += times;
    } else {
      file_large(value, times);
    }
  }
  void file_large(std::int64_t value, std::uint64_t times);

  Moments moments_;
  std::int64_t least_ = std::numeric_limits<std::int64_t>::max();
  std::int64_t most_ = 0;
  std::array<std::uint64_t, kExactBelow> small_{};
  Histogram large_;
};

}  // namespace cardtree::sim
