#include "core/sim/formats/charts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace cardtree::sim {
namespace {

constexpr double kChartLeft = 38;
constexpr double kChartTop = 10;
constexpr double kChartWidth = 272;
constexpr double kChartHeight = 130;

/// The first of 1, 2, 5, 10, 20, … that cuts `span` into at most `parts`.
std::int64_t round_step(std::int64_t span, std::int64_t parts) {
  for (std::int64_t decade = 1;; decade *= 10) {
    for (const std::int64_t factor : {1, 2, 5}) {
      if (decade * factor * parts >= span) {
        return decade * factor;
      }
    }
  }
}

struct Bins {
  std::int64_t start = 0;
  std::int64_t width = 1;
  std::vector<double> percents{};
};

Bins into_bins(const Distribution::Histogram& histogram) {
  const std::int64_t least = histogram.begin()->first;
  const std::int64_t most = histogram.rbegin()->first;
  const std::int64_t width = round_step(most - least + 1, 40);
  Bins bins{.start = least / width * width, .width = width};
  bins.percents.resize(static_cast<std::size_t>((most - bins.start) / width) + 1);
  std::uint64_t total = 0;
  for (const auto& [value, times] : histogram) {
    total += times;
  }
  for (const auto& [value, times] : histogram) {
    bins.percents[static_cast<std::size_t>((value - bins.start) / width)] +=
        100 * ratio(times, total);
  }
  return bins;
}

std::string grid_lines(std::int64_t step, std::int64_t top) {
  std::string svg;
  for (std::int64_t level = 0; level <= top; level += step) {
    const double y = kChartTop + (kChartHeight * (1 - ratio(level, top)));
    svg += fmt::format(R"(<path class="grid" d="M{} {:.1f}h{}"/>)"
                       R"(<text x="{}" y="{:.1f}" text-anchor="end">{}%</text>)",
                       kChartLeft, y, kChartWidth, kChartLeft - 6, y + 4, level);
  }
  return svg;
}

std::string columns(const Bins& bins, double top) {
  const auto count = static_cast<std::int64_t>(bins.percents.size());
  const double pitch = kChartWidth / static_cast<double>(count);
  const std::int64_t label_step = round_step(count * bins.width, bins.start < 1000 ? 8 : 4);
  std::string svg;
  for (std::int64_t bin = 0; bin < count; ++bin) {
    const double share = bins.percents[static_cast<std::size_t>(bin)];
    const double height = kChartHeight * share / top;
    const double x = kChartLeft + (pitch * static_cast<double>(bin));
    const std::int64_t first = bins.start + (bin * bins.width);
    const std::string last = bins.width > 1 ? fmt::format(" to {}", first + bins.width - 1) : "";
    svg += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}">)"
                       "<title>{}{}: {:.2f}%</title></rect>",
                       x + (pitch * 0.08), kChartTop + kChartHeight - height, pitch * 0.84, height,
                       first, last, share);
    if (first % label_step == 0) {
      svg += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{}</text>)",
                         x + (pitch / 2), kChartTop + kChartHeight + 16, first);
    }
  }
  return svg;
}

}  // namespace

std::string histogram_chart(const Distribution::Histogram& histogram) {
  if (histogram.empty()) {
    return "<p class=\"note\">No such battle.</p>";
  }
  const Bins bins = into_bins(histogram);
  const auto tallest =
      std::max<std::int64_t>(1, std::llround(std::ceil(std::ranges::max(bins.percents))));
  const std::int64_t step = round_step(tallest, 5);
  const std::int64_t top = (tallest + step - 1) / step * step;
  return fmt::format(R"(<svg viewBox="0 0 320 162" role="img" aria-label="Histogram">{}{}</svg>)",
                     grid_lines(step, top), columns(bins, static_cast<double>(top)));
}

std::string interval_chart(const Estimate& figure, double reach) {
  const auto x = [&](double value) { return 120 + (112 * value / reach); };
  const char* direction = figure.low > 0 ? "up" : "down";
  return fmt::format(R"(<svg class="interval {}" viewBox="0 0 240 24" aria-hidden="true">)"
                     R"(<path class="zero" d="M120 0v24"/><path d="M{:.1f} 12H{:.1f}"/>)"
                     R"(<circle cx="{:.1f}" cy="12" r="3.5"/></svg>)",
                     figure.excludes_zero() ? direction : "flat", x(figure.low), x(figure.high),
                     x(figure.value));
}

}  // namespace cardtree::sim
