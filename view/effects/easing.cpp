#include "view/effects/easing.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace cardtree::view {

float ease(Ease curve, float progress) {
  constexpr float kPi = std::numbers::pi_v<float>;
  if (progress <= 0) {
    return 0;
  }
  if (progress >= 1) {
    return curve == Ease::pulse || curve == Ease::wiggle ? 0 : 1;
  }
  const float left = 1 - progress;
  switch (curve) {
    case Ease::linear:
      break;
    case Ease::in:
      return progress * progress;
    case Ease::out:
      return 1 - left * left * left;
    case Ease::in_out:
      return progress * progress * (3 - 2 * progress);
    case Ease::back:
      return 1 + left * left * (1.7F - 2.7F * left);
    case Ease::bounce:
      return 1 - left * left * std::abs(std::cos(3.5F * kPi * progress * progress));
    case Ease::elastic:
      return 1 - left * left * left * std::cos(5 * kPi * progress);
    case Ease::pulse:
      // Peaks early, as a hit does.
      return std::sin(kPi * (1 - left * left));
    case Ease::wiggle:
      return left * std::sin(6 * kPi * progress);
  }
  return progress;
}

float ease(const Curve& curve, float progress) {
  if (!curve.bezier || progress <= 0 || progress >= 1) {
    return ease(curve.bezier ? Ease::linear : curve.named, progress);
  }
  const auto cubic = [](float first, float second, float t) {
    return 3 * (1 - t) * t * ((1 - t) * first + t * second) + t * t * t;
  };
  const auto& [x1, y1, x2, y2] = *curve.bezier;
  // x never falls along the curve, so halving finds the point whose x is the progress.
  float t = 0.5F;
  float step = 0.25F;
  for (int round = 0; round < 20; ++round) {
    t += cubic(x1, x2, t) < progress ? step : -step;
    step /= 2;
  }
  return cubic(y1, y2, t);
}

float progress_of(Millis elapsed, Millis length) {
  if (elapsed >= length) {
    return 1;
  }
  return elapsed <= 0 ? 0 : static_cast<float>(elapsed) / static_cast<float>(length);
}

}  // namespace cardtree::view
