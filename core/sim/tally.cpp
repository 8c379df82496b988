#include "core/sim/tally.hpp"

#include <algorithm>
#include <iterator>

namespace cardtree::sim {
namespace {

[[gnu::always_inline]] inline void challenge(Tally& tally, Extreme extreme, const Record& rival) {
  const auto place = static_cast<std::size_t>(extreme);
  std::optional<Record>& held = tally.records[place];
  if (!held ||
      (rival.value == held->value ? rival.battle < held->battle
                                  : (rival.value > held->value) == kExtremes[place].highest)) {
    held = rival;
  }
}

// Only the faults whose messages sort first are kept. One that is kept overall is also kept by
// every thread and shard, so its count is exact.
void add_fault(Tally& tally, const std::string& message, const FaultKind& more) {
  FaultKind& kind = tally.faults[message];
  if (kind.battles.first.empty() || more.battles.first < kind.battles.first) {
    kind.where = more.where;
  }
  kind.battles.merge(more.battles);
  if (tally.faults.size() > Tally::kFaultKinds) {
    tally.faults.erase(std::prev(tally.faults.end()));
  }
}

}  // namespace

void Incidents::add(BattleNumber battle) {
  ++count;
  if (first.size() < kNamed) {
    first.push_back(battle);
  }
}

void Incidents::merge(const Incidents& other) {
  count += other.count;
  first.insert(first.end(), other.first.begin(), other.first.end());
  std::ranges::sort(first);
  first.resize(std::min(first.size(), kNamed));
}

void Credit::merge(const Credit& other) {
  name = other.name;
  acted += other.acted;
  battles += other.battles;
  wins += other.wins;
  damage += other.damage;
  block += other.block;
  healing += other.healing;
  harm += other.harm;
}

void Offers::merge(const Offers& other) {
  name = other.name;
  offered += other.offered;
  taken += other.taken;
  takers += other.takers;
  takers_won += other.takers_won;
  passers += other.passers;
  passers_won += other.passers_won;
}

std::optional<Estimate> Offers::worth() const {
  if (takers == 0 || passers == 0) {
    return std::nullopt;
  }
  return difference(proportion(takers_won, takers), proportion(passers_won, passers));
}

void RunTally::merge(const RunTally& other) {
  for (const auto& [name, moments] : other.figures) {
    figures[name].merge(moments);
  }
  for (const auto& [key, more] : other.ends) {
    RunEnds& own = ends[key];
    own = {.name = more.name, .runs = own.runs + more.runs};
  }
  for (const auto& [key, more] : other.offers) {
    offers[key].merge(more);
  }
}

void merge(std::optional<Example>& example, const std::optional<Example>& other) {
  if (other && (!example || other->battle < example->battle)) {
    example = other;
  }
}

void OfferTrials::add(const BattleResult& without, const BattleResult& with, bool is_early) {
  ++pairs;
  if (without.won() != with.won()) {
    ++(with.won() ? gained : lost);
    (with.won() ? gained_early : lost_early) += is_early ? 1 : 0;
  }
  hp.add(with.hp - without.hp);
}

void Evidence::merge(const Evidence& other) {
  for (const auto& [ids, combo] : other.combos) {
    Combo& own = combos.try_emplace(ids, combo).first->second;
    if (combo.example.battle < own.example.battle) {
      own = combo;
    }
    if (combos.size() > kMostCombos) {
      combos.erase(std::prev(combos.end()));
    }
  }
  for (const auto& [id, more] : other.offers) {
    OfferTrials& own = offers[id];
    own.name = more.name;
    own.pairs += more.pairs;
    own.gained += more.gained;
    own.lost += more.lost;
    own.gained_early += more.gained_early;
    own.lost_early += more.lost_early;
    own.hp.merge(more.hp);
    sim::merge(own.example, more.example);
  }
}

void Pairing::add(BattleNumber battle, const BattleResult& before, const BattleResult& after) {
  wins_before += before.won() ? 1U : 0U;
  if (before.won() != after.won()) {
    (after.won() ? gained : lost).add(battle);
  }
  hp.add(after.hp - before.hp);
  turns.add(after.turns - before.turns);
}

void Pairing::merge(const Pairing& other) {
  wins_before += other.wins_before;
  gained.merge(other.gained);
  lost.merge(other.lost);
  hp.merge(other.hp);
  turns.merge(other.turns);
  capped.merge(other.capped);
  faulted.merge(other.faulted);
  sim::merge(example, other.example);
}

void Tally::add(BattleNumber battle, const BattleResult& ending) {
  ++battles;
  hp.add(ending.hp);
  turns.add(ending.turns);
  cards.add(ending.cards);
  switch (ending.kind) {
    case BattleResult::Kind::win:
      ++wins;
      challenge(*this, Extreme::best_win, {.value = ending.hp, .battle = battle});
      challenge(*this, Extreme::closest_win, {.value = ending.hp, .battle = battle});
      break;
    case BattleResult::Kind::loss:
      challenge(*this, Extreme::closest_loss, {.value = ending.enemy_hp, .battle = battle});
      challenge(*this, Extreme::worst_loss, {.value = ending.enemy_hp, .battle = battle});
      break;
    case BattleResult::Kind::draw:
      ++draws;
      break;
    case BattleResult::Kind::flight:
      ++flights;
      break;
    case BattleResult::Kind::capped:
      capped.add(battle);
      return;
    case BattleResult::Kind::fault:
      faulted.add(battle);
      return;
  }
  challenge(*this, Extreme::longest, {.value = ending.turns, .battle = battle});
  challenge(*this, Extreme::shortest, {.value = ending.turns, .battle = battle});
}

void Tally::explain_fault(BattleNumber battle, const Diagnostic& fault) {
  add_fault(*this, fault.message,
            {.where = to_string(fault.where), .battles = {.count = 1, .first = {battle}}});
}

void Tally::merge(const Tally& other) {
  battles += other.battles;
  wins += other.wins;
  draws += other.draws;
  flights += other.flights;
  hp.merge(other.hp);
  turns.merge(other.turns);
  cards.merge(other.cards);
  for (const ExtremeInfo& info : kExtremes) {
    if (const auto& rival = other.records[static_cast<std::size_t>(info.extreme)]) {
      challenge(*this, info.extreme, *rival);
    }
  }
  capped.merge(other.capped);
  faulted.merge(other.faulted);
  for (const auto& [message, kind] : other.faults) {
    add_fault(*this, message, kind);
  }
  for (const auto& [key, credit] : other.credits) {
    credits[key].merge(credit);
  }
  if (other.runs) {
    (runs ? *runs : runs.emplace()).merge(*other.runs);
  }
  if (other.evidence) {
    (evidence ? *evidence : evidence.emplace()).merge(*other.evidence);
  }
  pairings.resize(std::max(pairings.size(), other.pairings.size()));
  for (std::size_t place = 0; place < other.pairings.size(); ++place) {
    pairings[place].merge(other.pairings[place]);
  }
}

}  // namespace cardtree::sim
