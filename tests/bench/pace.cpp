// Prints how long the sample's commands take to watch. These are times on the virtual clock, so
// they are the same on every machine.

#include <fmt/core.h>

#include "cardtree/timeline.hpp"
#include "tests/view/support/pace_figures.hpp"

int main() {
  using cardtree::Millis;
  using cardtree::test::SamplePace;
  bool passed = true;
  const auto report = [&](std::string_view what, Millis length, Millis most) {
    fmt::print("{}: {} ms, at most {}: {}\n", what, length, most, length <= most ? "ok" : "FAILED");
    passed = passed && length <= most;
  };
  const SamplePace pace{10};
  report(fmt::format("median of {} cards", pace.cards.size()), SamplePace::median(pace.cards),
         1000);
  report(fmt::format("median of {} enemy phases", pace.enemy_phases.size()),
         SamplePace::median(pace.enemy_phases), 3000);
  report("30 hits with Ember", pace.combo(30), 6000);
  report("1,000 hits with Ember", pace.combo(1000), 12'000);
  return passed ? 0 : 1;
}
