#include "core/sim/statistics.hpp"

#include <cmath>
#include <numeric>

namespace cardtree::sim {
namespace {

/// 95% of a normal distribution lies within this many standard deviations.
constexpr double kZ = 1.959963984540054;

}  // namespace

double ratio(Int128 part, std::uint64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

Estimate proportion(std::uint64_t hits, std::uint64_t trials) {
  if (trials == 0) {
    return {.value = 0, .low = 0, .high = 1};
  }
  const auto n = static_cast<double>(trials);
  const double p = ratio(hits, trials);
  const double shrink = 1 + (kZ * kZ / n);
  const double centre = (p + (kZ * kZ / (2 * n))) / shrink;
  const double half = kZ * std::sqrt((p * (1 - p) / n) + (kZ * kZ / (4 * n * n))) / shrink;
  return {
      .value = p, .low = hits == 0 ? 0 : centre - half, .high = hits == trials ? 1 : centre + half};
}

Estimate difference(const Estimate& first, const Estimate& second) {
  const auto length = [](double a, double b) { return std::sqrt((a * a) + (b * b)); };
  const double value = first.value - second.value;
  return {.value = value,
          .low = value - length(first.value - first.low, second.high - second.value),
          .high = value + length(first.high - first.value, second.value - second.low)};
}

Estimate paired_change(std::uint64_t gained, std::uint64_t lost, std::uint64_t pairs) {
  // Half a pair is added to each of the four outcomes.
  const double n = static_cast<double>(pairs) + 2;
  const double differing = static_cast<double>(gained + lost) + 1;
  const double net = static_cast<double>(gained) - static_cast<double>(lost);
  const double half = kZ * std::sqrt(differing - (net * net / n)) / n;
  return {.value = ratio(Int128{gained} - Int128{lost}, pairs),
          .low = std::max(-1.0, (net / n) - half),
          .high = std::min(1.0, (net / n) + half)};
}

void Moments::merge(const Moments& other) {
  sum += other.sum;
  squares += other.squares;
}

double Moments::deviation(std::uint64_t count) const {
  if (count < 2) {
    return 0;
  }
  // Subtract the mean in integers first. In floating point, large values with a small spread would
  // lose all precision.
  const Int128 centre = sum / count;
  const Int128 rest = sum - (centre * count);
  const auto scatter = static_cast<double>(squares - (centre * (sum + rest)));
  const double spread = scatter - (static_cast<double>(rest) * ratio(rest, count));
  return std::sqrt(std::max(0.0, spread) / static_cast<double>(count - 1));
}

Estimate Moments::mean(std::uint64_t count) const {
  const double value = ratio(sum, count);
  const double half =
      count == 0 ? 0 : kZ * deviation(count) / std::sqrt(static_cast<double>(count));
  return {.value = value, .low = value - half, .high = value + half};
}

Distribution::Distribution(const Moments& moments, std::int64_t least, std::int64_t most,
                           const Histogram& histogram)
    : moments_(moments), most_(most) {
  for (const auto& [value, times] : histogram) {
    file(value, times);
    least_ = least;
  }
}

void Distribution::merge(const Distribution& other) {
  moments_.merge(other.moments_);
  least_ = std::min(least_, other.least_);
  most_ = std::max(most_, other.most_);
  for (const auto& [value, times] : other.histogram()) {
    file(value, times);
  }
}

std::uint64_t Distribution::count() const {
  std::uint64_t total = std::accumulate(small_.begin(), small_.end(), std::uint64_t{0});
  for (const auto& [value, times] : large_) {
    total += times;
  }
  return total;
}

std::int64_t Distribution::percentile(int percent) const {
  const Int128 wanted = Int128{count()} * percent;
  Int128 passed = 0;
  for (const auto& [value, times] : histogram()) {
    passed += times;
    if (passed * 100 >= wanted) {
      return std::max(value, least());
    }
  }
  return 0;
}

Distribution::Histogram Distribution::histogram() const {
  Histogram all = large_;
  for (std::size_t value = 0; value < small_.size(); ++value) {
    if (small_[value] != 0) {
      all[static_cast<std::int64_t>(value)] = small_[value];
    }
  }
  return all;
}

void Distribution::file_large(std::int64_t value, std::uint64_t times) {
  std::int64_t unit = 1;
  while (value / unit >= 100) {
    unit *= 10;
  }
  large_[value / unit * unit] += times;
}

}  // namespace cardtree::sim
