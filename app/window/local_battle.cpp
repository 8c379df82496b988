#include "app/window/local_battle.hpp"

namespace cardtree::app {

Result<LocalBattle> start_local_battle(const Content& content, const Definition& entry,
                                       const Definition* hero, std::uint64_t seed,
                                       const Json& overrides) {
  if (!overrides.is_null()) {
    const Result<Encounter> linked = Encounter::link(content, entry.full_id, overrides);
    Result<Recording> started = linked ? Recording::start(*linked, seed) : linked.errors();
    return started ? Result<LocalBattle>{LocalBattle{*std::move(started)}} : started.errors();
  }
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
  return LocalBattle{*std::move(recording), std::move(run)};
}

Result<LocalBattle> next_battle(const LocalBattle& won,
                                const std::vector<const Definition*>& rewards) {
  GauntletRun run = *won.run;
  const Result<Encounter> next = run.advance(won.recording.battle(), rewards);
  Result<Recording> recording = next ? Recording::start(*next, run.battle_seed()) : next.errors();
  if (!recording) {
    return recording.errors();
  }
  return LocalBattle{*std::move(recording), std::move(run), won.save_file};
}

std::vector<Snapshot::Card> starting_deck(const LocalBattle& local) {
  std::vector<Snapshot::Card> deck = local.recording.opening().before.cards;
  std::erase_if(deck, [](const Snapshot::Card& card) {
    return card.owner != UnitId{Side::hero, 0} || card.definition->section != Section::cards;
  });
  return deck;
}

}  // namespace cardtree::app
