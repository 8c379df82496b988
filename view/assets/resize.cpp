#include "view/assets/resize.hpp"

#include <glm/vec4.hpp>

#include <algorithm>
#include <cassert>
#include <cmath>

// Not stb_image_resize, which aborts on an assertion of its own for some ratios of sizes.
namespace cardtree::view {
namespace {

struct Tap {
  int place = 0;
  float weight = 0;
};

/// The old pixels that make the new one at `place`, along one axis. Their weights add up to 1.
std::vector<Tap> taps_for(int place, int old_size, int new_size, bool smooth) {
  const float step = static_cast<float>(old_size) / static_cast<float>(new_size);
  const float centre = (static_cast<float>(place) + 0.5F) * step;
  if (!smooth && step <= 1) {
    return {{std::min(old_size - 1, static_cast<int>(centre)), 1}};
  }
  const float reach = std::max(1.F, step);
  std::vector<Tap> taps;
  float sum = 0;
  const int end = std::min(old_size, static_cast<int>(centre + reach) + 1);
  for (int old = std::max(0, static_cast<int>(centre - reach)); old < end; ++old) {
    if (const float weight = reach - std::abs(static_cast<float>(old) + 0.5F - centre);
        weight > 0) {
      taps.push_back({old, weight});
      sum += weight;
    }
  }
  for (Tap& tap : taps) {
    tap.weight /= sum;
  }
  return taps;
}

}  // namespace

Pixels resized(const Pixels& picture, int width, int height, bool smooth) {
  assert(!picture.rgba.empty() && width > 0 && height > 0);
  std::vector<std::vector<Tap>> across(static_cast<std::size_t>(width));
  for (int x = 0; x < width; ++x) {
    across[x] = taps_for(x, picture.width, width, smooth);
  }
  Pixels made = Pixels::blank(width, height);
  // Colours are weighted by alpha, so that transparent pixels do not darken an edge.
  std::vector<glm::vec4> row;
  for (int y = 0; y < height; ++y) {
    row.assign(static_cast<std::size_t>(picture.width), glm::vec4{0});
    for (const Tap& tap : taps_for(y, picture.height, height, smooth)) {
      const std::uint8_t* from = picture.at(0, tap.place);
      for (int x = 0; x < picture.width; ++x, from += 4) {
        row[x] += glm::vec4{from[0], from[1], from[2], 1} * (from[3] * tap.weight);
      }
    }
    std::uint8_t* to = made.at(0, y);
    for (int x = 0; x < width; ++x, to += 4) {
      glm::vec4 sum{0};
      for (const Tap& tap : across[x]) {
        sum += row[tap.place] * tap.weight;
      }
      if (sum[3] >= 0.5F) {
        const glm::vec<4, std::uint8_t> pixel{
            glm::vec4{sum[0] / sum[3], sum[1] / sum[3], sum[2] / sum[3], sum[3]} + 0.5F};
        std::copy_n(&pixel[0], 4, to);
      }
    }
  }
  return made;
}

}  // namespace cardtree::view
