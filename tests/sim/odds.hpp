#pragma once

#include <stdexcept>
#include <string_view>

#include "core/sim/report.hpp"
#include "core/sim/simulate.hpp"

namespace cardtree::sim {

inline constexpr const char* kOddsPack = CARDTREE_SOURCE_DIR "/tests/sim/pack";

template <typename T>
T must(Result<T> result) {
  if (!result) {
    throw std::runtime_error{to_string(result.errors())};
  }
  return *std::move(result);
}

inline Plan plan_of(std::string_view battle, std::uint64_t battles) {
  const std::filesystem::path folder{kOddsPack};
  static const Content content =
      must(Content::load({&folder, 1}, {.data_folder = CARDTREE_DATA_DIR}));
  return {.trial = {.encounter = must(Encounter::link(content, battle))}, .battles = battles};
}

inline Report play(const Plan& plan, Range range, unsigned threads = 1) {
  Monitor monitor;
  return make_report(plan, range, simulate(plan, range, threads, monitor), "en");
}

inline Report play(const Plan& plan) { return play(plan, {.first = 0, .end = plan.battles}); }

}  // namespace cardtree::sim
