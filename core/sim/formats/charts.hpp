#pragma once

#include <string>

#include "core/sim/statistics.hpp"

// Inline SVG for the report page, styled by its sheet. Charts hold numbers only, never a name.
namespace cardtree::sim {

/// Columns of at most about 40 bins, as shares of all the values.
std::string histogram_chart(const Distribution::Histogram& histogram);
/// A dot and its interval on an axis from `-reach` to `reach`, with a line at zero.
std::string interval_chart(const Estimate& figure, double reach);

}  // namespace cardtree::sim
