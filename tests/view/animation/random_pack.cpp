#include "tests/view/animation/random_pack.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/base/generator.hpp"
#include "tests/view/support/viewer.hpp"

namespace cardtree::test {
namespace {

constexpr int kRandomCards = 5;
constexpr int kRandomRelics = 3;
constexpr int kSharedAnimations = 6;

template <std::size_t Count>
std::string_view any_of(Generator& dice, const std::array<std::string_view, Count>& choices) {
  return choices.at(dice.below(Count));
}

std::string random_effects(Generator& dice, int depth) {
  static constexpr std::array<std::string_view, 16> kPlain{
      R"({"repeat": 4, "effects": [{"attack": 1, "to": "enemies.last"}]})",
      R"({"attack": 2, "to": "enemies.last"}, {"attack": 1, "to": "enemies.last"})",
      R"({"attack": 4, "to": "enemies.random"})",
      R"({"attack": 3, "to": "enemies"})",
      R"({"damage": 2, "to": "enemies.first"})",
      R"({"lose_hp": 1, "to": "source"})",
      R"({"block": 3})",
      R"({"heal": 2})",
      R"({"apply": "weak", "to": "enemies"})",
      R"({"apply": "thorns", "to": "source"})",
      R"({"apply": "poison", "stacks": 2, "to": "enemies.last"})",
      R"({"draw": 2})",
      R"({"create": "c0", "to": "heroes.first"})",
      R"({"discard": "hand.random"})",
      R"({"upgrade": "hand.random"})",
      R"({"if": "allies.count < 4", "then": [{"summon": "imp"}]})"};
  std::string effects;
  for (auto left = 1 + dice.below(3); left > 0; --left) {
    const std::uint32_t form = depth > 0 ? dice.below(9) : 3;
    static constexpr std::array<std::string_view, 3> kForms{R"("repeat": 2, "effects")",
                                                            R"("batch")", R"("defer")"};
    effects += form < kForms.size()
                   ? fmt::format("{{{}: [{}]}},", kForms.at(form), random_effects(dice, depth - 1))
                   : fmt::format("{},", any_of(dice, kPlain));
  }
  return effects;
}

/// Often 0 or equal to another, since ties are where a walk goes wrong.
int random_ms(Generator& dice, int most) {
  return 20 * static_cast<int>(dice.below(static_cast<std::uint32_t>(most / 20 + 1)));
}

Json random_animation(Generator& dice) {
  static constexpr std::array<std::string_view, 8> kNames{"approach", "strike", "return", "hit",
                                                          "glow",     "shoot",  "heal",   "odd"};
  Json parts = Json::array();
  bool may_show = true;
  for (auto left = dice.below(4); left > 0; --left) {
    const int ms = dice.below(4) == 0 ? 0 : random_ms(dice, 200);
    Json& part = parts.push(Json::object({{"name", any_of(dice, kNames)}, {"ms", ms}}));
    int cue = 0;
    for (auto cues = dice.below(2) * (1 + dice.below(3)); cues > 0; --cues) {
      cue += random_ms(dice, ms - cue);
      if (std::exchange(may_show, false) && dice.below(2) == 0) {
        part.set("show", random_ms(dice, cue));
      }
      (part.find("cue") != nullptr ? *part.find("cue") : part.set("cue", Json::array())).push(cue);
    }
    if (dice.below(3) == 0) {
      part.set("stagger", random_ms(dice, 60));
    }
    if (dice.below(3) == 0) {
      part.set("hold", false);
    }
  }
  return Json::object({{"parts", parts}});
}

}  // namespace

std::string random_rules(std::uint64_t seed) {
  static constexpr std::array<std::string_view, 6> kEvents{"attack",    "damage", "block",
                                                           "play_card", "die",    "turn_start"};
  Generator dice = Generator::stream(seed, 0);
  std::string cards;
  for (int card = 0; card < kRandomCards; ++card) {
    cards += fmt::format(R"("c{0}": {{"cost": 1, "animation": "c{0}", "effects": [{1}]}},)", card,
                         random_effects(dice, 2));
  }
  std::string relics;
  for (int relic = 0; relic < kRandomRelics; ++relic) {
    const std::string_view when = dice.below(4) == 0 ? "before" : "after";
    const std::string_view event = any_of(dice, kEvents);
    relics += fmt::format(
        R"("r{0}": {{"animation": "r{0}", "triggers": [{{"{1}": "{2}", "limit": 2, "per": "turn", "effects": [{3}]}}]}},)",
        relic, when, event, random_effects(dice, 1));
  }
  return fmt::format(R"("cards": {{{}}}, "relics": {{{}}},
    "enemies": {{"imp": {{"hp": 6, "moves": {{"nip": {{"effects": [{{"attack": 2}}]}}}}}},
                 "ogre": {{"hp": 40, "moves": {{"rage": {{"effects": [{}]}}}}}}}},
    "battles": {{"duel": {{"enemies": ["imp", "ogre"], "heroes": [
      {{"hp": 30, "deck": ["c0", "c1", "c2", "c3", "c4", "c1", "c2"], "relics": ["r0", "r1", "r2"]}}]}}}},)",
                     cards, relics, random_effects(dice, 1));
}

std::string random_animations(std::uint64_t seed) {
  static const Json standard = must(read_json(CARDTREE_DATA_DIR "/std/animations.json"));
  Generator dice = Generator::stream(seed, 1);
  Json animations = Json::object();
  for (const auto& [prefix, count] :
       {std::pair{'c', kRandomCards}, {'r', kRandomRelics}, {'a', kSharedAnimations}}) {
    for (int place = 0; place < count; ++place) {
      animations.set(fmt::format("{}{}", prefix, place), random_animation(dice));
    }
  }
  Json defaults = standard["action_animations"];
  defaults.set("move_card", {});
  for (Json::Member& entry : defaults.members()) {
    entry.value =
        dice.below(4) == 0 ? Json{} : Json{fmt::format("a{}", dice.below(kSharedAnimations))};
  }
  return fmt::format(R"("animations": {}, "action_animations": {},)", to_string(animations),
                     to_string(defaults));
}

}  // namespace cardtree::test
