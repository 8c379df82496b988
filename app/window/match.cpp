#include "app/window/match.hpp"

namespace cardtree::app {

Result<Match> start_match(const Content& content, const Definition& entry, const Definition* hero,
                          std::uint64_t seed) {
  std::optional<GauntletRun> run;
  if (entry.section == Section::gauntlets) {
    Result<GauntletRun> started = GauntletRun::start(content, entry, hero, seed);
    if (!started) {
      return started.errors();
    }
    run = *std::move(started);
  }
  const Result<Encounter> encounter =
      run ? run->first_encounter() : link_with_hero(content, entry, hero);
  Result<Recording> recording = encounter
                                    ? Recording::start(*encounter, run ? run->battle_seed() : seed)
                                    : encounter.errors();
  if (!recording) {
    return recording.errors();
  }
  return Match{*std::move(recording), std::move(run)};
}

}  // namespace cardtree::app
