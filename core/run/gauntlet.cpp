#include "core/run/gauntlet.hpp"

#include <algorithm>
#include <charconv>

#include "core/base/generator.hpp"

namespace cardtree {
namespace {

constexpr int kDefaultOffers = 3;
constexpr int kMostOffers = 14;

const Schema& gauntlet_rewards_schema() {
  static const Schema schema{
      "a gauntlet's rewards",
      {{.name = "cards", .doc = "Ids of the cards on offer, or such a list for each hero by id."},
       {.name = "relics",
        .form = Form::id,
        .doc = "The relics on offer.",
        .count = Count::list,
        .section = Section::relics},
       {.name = "potions",
        .form = Form::id,
        .doc = "The potions on offer.",
        .count = Count::list,
        .section = Section::potions}}};
  return schema;
}

void require_each(const Content& content, const Json& ids, Section section, Diagnostics& faults) {
  for (const Json& id : ids.items()) {
    if (const auto found = content.require(section, id); !found) {
      faults.insert(faults.end(), found.errors().begin(), found.errors().end());
    }
  }
}

void check_card_rewards(const Content& content, const Json& cards, Diagnostics& faults) {
  const auto check_list = [&](const Json& list) {
    if (!list.is_array()) {
      faults.push_back({"expected a list of card ids", list.where()});
    }
    require_each(content, list, Section::cards, faults);
  };
  if (!cards.is_object() && !cards.is_null()) {
    check_list(cards);
  }
  for (const Json::Member& member : cards.members()) {
    Json hero{member.key};
    hero.locate(member.where);
    require_each(content, Json::array({hero}), Section::heroes, faults);
    check_list(member.value);
  }
}

Diagnostics check_one_gauntlet(const Content& content, const Definition& gauntlet) {
  const Json& body = gauntlet.body;
  Diagnostics faults;
  check_schema(body, gauntlet_schema(), faults);
  if (!faults.empty()) {
    return faults;
  }
  if (body["battles"].items().empty()) {
    faults.push_back({"a gauntlet needs at least one battle", body["battles"].where()});
  }
  if (const auto offers = body["offers"].integer();
      offers && (*offers < 0 || *offers > kMostOffers)) {
    faults.push_back(
        {"'offers' must be from 0 to " + std::to_string(kMostOffers), body["offers"].where()});
  }
  if (body["heal"].integer().value_or(0) < 0) {
    faults.push_back({"'heal' cannot be negative", body["heal"].where()});
  }
  require_each(content, body["battles"], Section::battles, faults);
  require_each(content, body["heroes"], Section::heroes, faults);
  require_each(content, body["rewards"]["relics"], Section::relics, faults);
  require_each(content, body["rewards"]["potions"], Section::potions, faults);
  check_card_rewards(content, body["rewards"]["cards"], faults);
  return faults;
}

const Definition* definition_named(const Content& content, Section section, const Json& id) {
  return content.find(section, id.text(), id.where());
}

void add_to_pool(std::vector<const Definition*>& pool, const Content& content, const Json& ids,
                 Section section) {
  for (const Json& id : ids.items()) {
    const Definition* reward = definition_named(content, section, id);
    if (std::ranges::count(pool, reward) == 0) {
      pool.push_back(reward);
    }
  }
}

/// The cards that may be offered. If the pack lists them by hero, these are the first hero's, since
/// rewards go to that hero.
std::vector<const Definition*> card_rewards(const Content& content, const Json& cards,
                                            const Snapshot& snapshot) {
  std::vector<const Definition*> pool;
  add_to_pool(pool, content, cards, Section::cards);
  const Definition* hero = snapshot.heroes.front().definition;
  for (const Json::Member& member : cards.members()) {
    if (hero != nullptr &&
        hero->full_id == content.find(Section::heroes, member.key, member.where)->full_id) {
      add_to_pool(pool, content, member.value, Section::cards);
    }
  }
  return pool;
}

/// A save may be older than the packs. What they no longer define is left behind.
void drop_unknown_ids(const Content& content, Json& hero) {
  const auto drop = [&](std::string_view key, Section section) {
    std::erase_if(hero.find(key)->items(), [&](const Json& item) {
      return content.find(section, (item.is_object() ? item["id"] : item).text()) == nullptr;
    });
  };
  drop("deck", Section::cards);
  drop("relics", Section::relics);
  drop("potions", Section::potions);
  if (content.find(Section::heroes, hero["id"].text()) == nullptr) {
    hero.erase("id");
  }
}

}  // namespace

const Schema& gauntlet_schema() {
  static const Schema schema{
      "a gauntlet",
      {{.name = "name", .form = Form::phrase, .doc = "Its name in the menu."},
       {.name = "text", .form = Form::phrase, .doc = "What the menu says about it."},
       {.name = "battles",
        .form = Form::id,
        .doc = "Its battles, in order.",
        .count = Count::list,
        .required = true,
        .section = Section::battles},
       {.name = "heroes",
        .form = Form::id,
        .doc = "The heroes that a player may pick from; by default those of the first battle.",
        .count = Count::list,
        .section = Section::heroes},
       {.name = "heal",
        .form = Form::integer,
        .doc = "The HP that each hero gets back after a win."},
       {.name = "offers",
        .form = Form::integer,
        .doc = "How many rewards there are to pick from; 3 by default."},
       {.name = "rewards",
        .form = Form::object,
        .doc = "What a win may offer.",
        .schema = &gauntlet_rewards_schema()}}};
  return schema;
}

Diagnostics check_gauntlets(const Content& content) {
  Diagnostics faults;
  for (const Definition* gauntlet : content.all(Section::gauntlets)) {
    const Diagnostics own = check_one_gauntlet(content, *gauntlet);
    faults.insert(faults.end(), own.begin(), own.end());
  }
  return faults;
}

GauntletRun::GauntletRun(Content content, const Definition& gauntlet, std::uint64_t seed)
    : content_(std::move(content)), gauntlet_(&gauntlet), seed_(seed) {}

Result<GauntletRun> GauntletRun::start(const Content& content, const Definition& gauntlet,
                                       const Definition* hero, std::uint64_t seed) {
  if (Diagnostics faults = check_one_gauntlet(content, gauntlet); !faults.empty()) {
    return faults;
  }
  GauntletRun run{content, gauntlet, seed};
  const std::vector<Json>& heroes = gauntlet.body["heroes"].items();
  run.hero_ = hero == nullptr && !heroes.empty()
                  ? definition_named(content, Section::heroes, heroes.front())
                  : hero;
  return run;
}

Result<GauntletRun> GauntletRun::resume(const Content& content, const Json& progress) {
  const Definition* gauntlet = content.find(Section::gauntlets, progress["gauntlet"].text());
  if (gauntlet == nullptr) {
    return Diagnostic{"there is no gauntlet '" + progress["gauntlet"].text() + "' any more"};
  }
  std::uint64_t seed = 0;
  const std::string& digits = progress["seed"].text();
  std::from_chars(digits.data(), digits.data() + digits.size(), seed);
  Result<GauntletRun> run =
      start(content, *gauntlet, content.find(Section::heroes, progress["hero"].text()), seed);
  if (run) {
    run->stage_ = static_cast<int>(
        std::clamp<std::int64_t>(progress["stage"].integer().value_or(0), 0, run->length() - 1));
  }
  return run;
}

Json GauntletRun::progress() const {
  return Json::object({{"gauntlet", gauntlet_->full_id},
                       {"hero", hero_ != nullptr ? hero_->full_id : ""},
                       {"seed", std::to_string(seed_)},
                       {"stage", stage_}});
}

int GauntletRun::length() const {
  return static_cast<int>(gauntlet_->body["battles"].items().size());
}

std::uint64_t GauntletRun::battle_seed() const {
  return Generator::stream(seed_, 2 * static_cast<std::uint64_t>(stage_)).next();
}

const Definition& GauntletRun::battle_at(int stage) const {
  return *definition_named(content_, Section::battles, gauntlet_->body["battles"].items()[stage]);
}

Result<Encounter> GauntletRun::first_encounter() const {
  return link_with_hero(content_, battle_at(0), hero_);
}

std::vector<std::vector<const Definition*>> GauntletRun::offers(const Battle& won) const {
  const Json& rewards = gauntlet_->body["rewards"];
  const Snapshot snapshot = won.snapshot();
  std::vector<const Definition*> items;
  add_to_pool(items, content_, rewards["relics"], Section::relics);
  for (const Snapshot::Card& held : snapshot.cards) {
    std::erase_if(items, [&](const Definition* relic) {
      return held.owner.side == Side::hero && relic->full_id == held.definition->full_id;
    });
  }
  add_to_pool(items, content_, rewards["potions"], Section::potions);

  std::vector picks{card_rewards(content_, rewards["cards"], snapshot), items};
  const auto count =
      static_cast<std::size_t>(gauntlet_->body["offers"].integer().value_or(kDefaultOffers));
  Generator dice = Generator::stream(seed_, 2 * static_cast<std::uint64_t>(stage_) + 1);
  for (std::vector<const Definition*>& pick : picks) {
    dice.shuffle(std::span{pick});
    pick.resize(std::min(pick.size(), count));
  }
  std::erase(picks, std::vector<const Definition*>{});
  return picks;
}

Result<Encounter> GauntletRun::advance(const Battle& won,
                                       const std::vector<const Definition*>& rewards) {
  Json heroes = won.survivors();
  const std::int64_t heal = gauntlet_->body["heal"].integer().value_or(0);
  for (Json& hero : heroes.items()) {
    drop_unknown_ids(content_, hero);
    const std::int64_t hp = hero["hp"].integer().value_or(1);
    hero.set("hp", hp + std::min(heal, hero["max_hp"].integer().value_or(hp) - hp));
  }
  Json gains = Json::object();
  for (const Definition* reward : rewards) {
    gains.set(reward->full_id, 1);
  }
  Result<Encounter> next = Encounter::link(content_, battle_at(stage_ + 1).full_id,
                                           Json::object({{"heroes", heroes}, {"adjust", gains}}));
  stage_ += next ? 1 : 0;
  return next;
}

Result<Encounter> link_with_hero(const Content& content, const Definition& battle,
                                 const Definition* hero) {
  if (hero == nullptr || hero == only_hero_of(content, battle)) {
    return Encounter::link(content, battle.full_id);
  }
  return Encounter::link(
      content, battle.full_id,
      Json::object({{"heroes", Json::array({hero->full_id})}, {"adjust", Json::object()}}));
}

const Definition* only_hero_of(const Content& content, const Definition& battle) {
  const std::vector<Json>& heroes = battle.body["heroes"].items();
  if (heroes.size() != 1) {
    return nullptr;
  }
  return definition_named(content, Section::heroes,
                          heroes.front().is_object() ? heroes.front()["id"] : heroes.front());
}

}  // namespace cardtree
