#pragma once

#include <string_view>

#include "core/sim/report.hpp"
#include "core/sim/simulate.hpp"
#include "tests/support/loading.hpp"

namespace cardtree::sim {

inline constexpr const char* kOddsPack = CARDTREE_SOURCE_DIR "/tests/sim/pack";

using test::load_folder;
using test::must;

inline Plan plan_of(std::string_view battle, std::uint64_t battles) {
  static const Content content = load_folder(kOddsPack);
  return {.trial = {.encounter = must(Encounter::link(content, battle))}, .battles = battles};
}

inline Report play(const Plan& plan, Range range, unsigned threads = 1) {
  Monitor monitor;
  return make_report(plan, range, simulate(plan, range, threads, monitor), "en");
}

inline Report play(const Plan& plan) { return play(plan, {.first = 0, .end = plan.battles}); }

}  // namespace cardtree::sim
