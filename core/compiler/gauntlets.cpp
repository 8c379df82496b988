#include "core/compiler/run_compiler.hpp"

namespace cardtree::compiler {
namespace {

const Definition* named_by(const Content& content, Section section, const Json& entry) {
  const Json& id = entry.is_object() ? entry["id"] : entry;
  return content.find(section, id.text(), id.where());
}

/// The ids, each once.
Json distinct_ids(const Json& ids) {
  Json distinct = Json::array();
  for (const Json& id : ids.items()) {
    if (std::ranges::count(distinct.items(), id.text(), &Json::text) == 0) {
      distinct.push(id);
    }
  }
  return distinct;
}

/// A gauntlet lists its cards once, or for each hero. Rewards go to the first hero.
Json reward_cards(const Content& content, const Json& cards, const Json& heroes) {
  const Definition* first =
      heroes.items().empty() ? nullptr : named_by(content, Section::heroes, heroes.items().front());
  for (const Json::Member& member : cards.members()) {
    if (first != nullptr && content.find(Section::heroes, member.key, member.where) == first) {
      return distinct_ids(member.value);
    }
  }
  return distinct_ids(cards);
}

}  // namespace

Json run_of_gauntlet(const Content& content, const Definition& gauntlet, const Json& overrides) {
  constexpr int kUsualOffers = 3;
  const Json& body = gauntlet.body;
  Json run = Json::object();
  run.locate(body.where());
  for (const char* key : {"name", "text"}) {
    if (const Json* value = body.find(key)) {
      run.set(key, *value);
    }
  }
  const std::vector<Json>& battles = body["battles"].items();
  if (!body["heroes"].items().empty()) {
    run.set("heroes", Json::array({body["heroes"].items().front()}));
    run.set("hero_options", body["heroes"]);
  } else if (const Definition* first =
                 battles.empty() ? nullptr : named_by(content, Section::battles, battles.front())) {
    for (const char* key : {"heroes", "adjust"}) {
      if (const Json* value = first->body.find(key)) {
        run.set(key, *value);
      }
    }
  }
  Json map = Json::array();
  map.locate(body["battles"].where());
  for (const Json& battle : battles) {
    map.push(Json::object({{"room", "std:gauntlet_battle"}, {"battle", battle}}));
  }
  run.set("map", std::move(map));
  run.set("vars",
          Json::object({{"std:gauntlet_heal", body["heal"].integer().value_or(0)},
                        {"std:gauntlet_offers", body["offers"].integer().value_or(kUsualOffers)}}));
  const Json& rewards = body["rewards"];
  run.set("pools", Json::object({{"std:cards", reward_cards(content, rewards["cards"],
                                                            Layers{overrides, run}["heroes"])},
                                 {"std:relics", distinct_ids(rewards["relics"])},
                                 {"std:potions", distinct_ids(rewards["potions"])}}));
  return run;
}

}  // namespace cardtree::compiler
