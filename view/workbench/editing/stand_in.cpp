#include "view/workbench/editing/stand_in.hpp"

#include <algorithm>
#include <utility>

#include "view/animation/tree_facts.hpp"
#include "view/looks/catalog.hpp"
#include "view/workbench/editing/items.hpp"

namespace cardtree::view {
namespace {

/// The id of the made-up card and move.
constexpr const char* kStandInId = "preview";

bool names_animation(const Content& content, const Json& id, const Definition& animation) {
  return id.is_string() && content.find(Section::animations, id.text(), id.where()) == &animation;
}

/// Whether a move of the unit, or a card of its deck, plays the animation.
bool performs(const Content& content, const Definition& unit, const Definition& animation) {
  const auto is_its_card = [&](const std::string& id) {
    const Definition* card = content.find(Section::cards, id, unit.where);
    return card != nullptr && names_animation(content, card->body["animation"], animation);
  };
  return std::ranges::any_of(unit.body["moves"].members(),
                             [&](const Json::Member& move) {
                               return names_animation(content, move.value["animation"], animation);
                             }) ||
         std::ranges::any_of(unit.body["deck"].members(), is_its_card, &Json::Member::key) ||
         std::ranges::any_of(unit.body["deck"].items(), is_its_card, &Json::text);
}

/// Whether it is played by an action such as `attack` or `heal`, and so shows on the target.
bool is_reaction(const Content& content, const Definition& animation) {
  const auto is_its_action = [&](const Definition* entry) {
    return !entry->id.ends_with("cast") && !entry->id.ends_with("trigger") &&
           names_animation(content, entry->body, animation);
  };
  const auto is_its_unit = [&](const Definition* unit) {
    return names_animation(content, unit->body["look"]["hit"], animation) ||
           names_animation(content, unit->body["look"]["die"], animation);
  };
  return std::ranges::any_of(content.all(Section::action_animations), is_its_action) ||
         std::ranges::any_of(content.all(Section::heroes), is_its_unit) ||
         std::ranges::any_of(content.all(Section::enemies), is_its_unit);
}

/// A unit that looks like the performer, or like its side's first definition, and has no rules.
Json stand_in_unit(const Content& content, const StandIn& stand_in, Side side) {
  const int hit_for = stand_in.hits * stand_in.amount;
  const bool dies = side != stand_in.side && stand_in.kills;
  Json unit = Json::object({{"hp", std::max(1, dies ? hit_for : hit_for + 50)}, {"block", 0}});
  unit.set("max_hp", unit["hp"]);
  const auto& all = content.all(side == Side::hero ? Section::heroes : Section::enemies);
  if (side == stand_in.side && !stand_in.performer.empty()) {
    unit.set("id", stand_in.performer);
  } else if (!all.empty()) {
    unit.set("id", all.front()->full_id);
  }
  for (const char* key :
       {"triggers", "modifiers", "replacements", "phases", "deck", "relics", "potions"}) {
    unit.set(key, Json::array());
  }
  unit.set("statuses", Json::object());
  return unit;
}

/// A pack whose one battle is the stand-in's.
Json stand_in_pack(const Content& content, const StandIn& stand_in, bool reaction) {
  const Json attack = Json::object({{"attack", stand_in.amount}, {"to", "enemies"}});
  Json play = Json::object(
      {{"name", "Preview"},
       {"effects", Json::array(std::vector(static_cast<std::size_t>(stand_in.hits), attack))}});
  if (!reaction) {
    play.set("animation", stand_in.animation);
  }
  Json hero = stand_in_unit(content, stand_in, Side::hero);
  Json enemy = stand_in_unit(content, stand_in, Side::enemy);
  enemy.set("moves", Json::object({{kStandInId, play}}));
  enemy.set("cycle", Json::array({Json{kStandInId}}));
  enemy.set("first", kStandInId);
  const bool by_hero = stand_in.side == Side::hero;
  if (by_hero) {
    hero.set("deck", Json::array({Json{kStandInId}}));
  }
  play.set("cost", 0);
  const auto enemies = static_cast<std::size_t>(by_hero ? stand_in.targets : 1);
  const Json battle = Json::object({{"name", "Preview"},
                                    {"heroes", Json::array({hero})},
                                    {"enemies", Json::array(std::vector(enemies, enemy))}});
  Json pack = Json::object({{"pack", Json::object({{"id", "workbench_preview"}, {"format", 1}})},
                            {"cards", Json::object({{kStandInId, play}})},
                            {"battles", Json::object({{kStandInId, battle}})}});
  if (reaction) {
    pack.set("action_animations", Json::object({{"attack", stand_in.animation}}));
  }
  return pack;
}

}  // namespace

StandIn stand_in_for(const Content& content, const Definition& animation) {
  constexpr int kHitsOfARepeat = 3;
  StandIn stand_in{animation.full_id};
  for (const Item& item : items_of(animation)) {
    const Json& keys = *item.written;
    const int cues = static_cast<int>(keys["cue"].items().size());
    stand_in.hits =
        std::max({stand_in.hits, cues, keys["repeat"].is_string() ? kHitsOfARepeat : 1});
  }
  for (const Section section : {Section::heroes, Section::enemies}) {
    for (const Definition* unit : content.all(section)) {
      if (performs(content, *unit, animation)) {
        stand_in.performer = unit->full_id;
        stand_in.side = section == Section::heroes ? Side::hero : Side::enemy;
        return stand_in;
      }
    }
  }
  return stand_in;
}

Result<StagedStandIn> stage_stand_in(const Workspace& workspace, const StandIn& stand_in) {
  const Content& content = workspace.content();
  const Result<const Definition*> animation =
      content.require(Section::animations, stand_in.animation);
  if (!animation) {
    return animation.errors();
  }
  const bool reaction = is_reaction(content, **animation);
  // Written out, so that its ids have a place from which to be looked up.
  const Result<Json> pack = parse_json(
      to_string(stand_in_pack(content, stand_in, reaction), JsonLayout::readable), "<preview>");
  const Result<Looks> looks = pack ? workspace.looks_with(*pack) : pack.errors();
  const Result<Encounter> encounter =
      looks ? Encounter::link(looks->catalog().content(), kStandInId) : looks.errors();
  Result<Recording> recording = encounter ? Recording::start(*encounter, 1) : encounter.errors();
  const auto commands = parse_commands(stand_in.side == Side::hero ? "play preview" : "end");
  const Result<ActionTree> tree =
      recording ? recording->apply(commands->front()) : recording.errors();
  if (!tree) {
    return tree.errors();
  }
  const auto cast = std::ranges::find_if(
      tree->nodes, [&](const Node& node) { return is_action(node, reaction ? "attack" : "cast"); });
  const auto node =
      static_cast<NodeIndex>(cast == tree->nodes.end() ? 0 : cast - tree->nodes.begin());
  return StagedStandIn{std::make_unique<BattleHistory>(*std::move(recording), *looks), {1, node}};
}

}  // namespace cardtree::view
