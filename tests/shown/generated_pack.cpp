#include "tests/shown/generated_pack.hpp"

#include <fmt/core.h>

#include <initializer_list>
#include <string_view>

#include "core/base/generator.hpp"

namespace cardtree::test {
namespace {

/// Each draw is a statement of its own, since the order of a call's arguments is not fixed.
class PackGenerator {
 public:
  explicit PackGenerator(std::uint64_t seed)
      : dice_(Generator::stream(seed, 0)), has_chance_(seed % 3 != 0) {}

  std::string pack() {
    std::string cards;
    for (int card = 0; card < 5; ++card) {
      const std::string_view fixed = one_of({"false", "false", "false", "true"});
      cards +=
          fmt::format(R"("c{}": {{"cost": 1, "target": "enemy", "fixed": {}, "effects": {}}},)",
                      card, fixed, body("target"));
    }
    std::string relics;
    for (int relic = 0; relic < 2; ++relic) {
      relics += fmt::format(R"("r{}": {{"triggers": [{}]}},)", relic, trigger());
    }
    const std::string mood = trigger();
    const std::string first = body("target");
    const std::string second = body("target");
    const std::string inline_move = body("target");
    const std::string hero = fmt::format(
        R"({{"hp": 90, "deck": ["c0", "c1", "c2", "c3", "c4", "c0", "c1"], "relics": ["r0", "r1"],
            "statuses": {{"{}": 2}}}})",
        status());
    const std::string partner = dice_.below(3) == 0 ? R"({"hp": 12, "deck": ["c2"]})" : "";
    return fmt::format(R"("variables": {{"heat": {{}}}}, "cards": {{{}}}, "relics": {{{}}},
      "actions": {{"twin": {{"params": ["amount"], "effects": [{{"jab": "amount"}}, {{"jab": "amount + 1"}}]}},
                   "jab": {{"params": ["amount"], "effects": [{{"attack": "amount"}}]}}}},
      "statuses": {{{} "mood": {{"triggers": [{}]}}}},
      "enemies": {{"ogre": {{"hp": 70, "statuses": {{"mood": 1}},
                             "moves": {{"a": {{"effects": {}}}, "b": {{"effects": {}}}}}}}}},
      "battles": {{"b": {{"heroes": [{}, {}], "enemies": ["ogre",
        {{"hp": 30, "statuses": {{"{}": 2}}, "moves": {{"m": {{"effects": {}}}}}}}]}}}},)",
                       cards, relics, kStatuses, mood, first, second, hero, partner, status(),
                       inline_move);
  }

 private:
  static constexpr std::string_view kStatuses = R"(
    "keen": {"modifiers": [{"on": "attack", "if": "event.source == owner", "add": "stacks"}],
             "triggers": [{"after": "attack", "if": "event.source == owner", "effects": [{"remove": "self"}]}]},
    "shell": {"modifiers": [{"on": "hp_loss", "if": "event.target == owner", "at_most": 3}]},
    "dodge": {"replacements": [{"on": "attack", "if": "event.target == owner",
                                "effects": [{"remove": "self", "stacks": 1}]}]},)";

  std::string_view one_of(std::initializer_list<std::string_view> all) {
    return all.begin()[dice_.below(static_cast<std::uint32_t>(all.size()))];
  }
  bool by_chance() { return has_chance_ && dice_.below(8) == 0; }

  std::string_view status() {
    return one_of({"strength", "vulnerable", "weak", "poison", "thorns", "keen", "shell", "dodge"});
  }

  std::string_view amount() {
    return by_chance() ? one_of({"random(1, 4)", "draw_pile.top.cost", "hand.count(it.id == 'c0')"})
                       : one_of({"2", "3", "5", "n", "n + 1", "min(block, 9)", "heat % 7",
                                 "hand.count", "enemies.first.hp / 10", "turn"});
  }

  std::string_view condition() {
    return by_chance() ? "random(1, 2) == 1"
                       : one_of({"block > 2", "n > 2", "hp % 2 == 0", "enemies.first.status.weak"});
  }

  std::string action(std::string_view foe) {
    const std::string_view to = by_chance() ? "enemies.random" : one_of({foe, foe, foe, "enemies"});
    const std::string_view number = amount();
    const std::string_view applied = status();
    switch (dice_.below(10)) {
      case 0:
        return fmt::format(R"({{"block": "{}"}})", number);
      case 1:
        return fmt::format(R"({{"apply": "{}", "stacks": 2, "to": "source"}})", applied);
      case 2:
        return fmt::format(R"({{"apply": "{}", "to": "{}"}})", applied, to);
      case 3:
        return fmt::format(R"({{"change": "source.heat", "by": "{}"}})", number);
      case 4:
        return fmt::format(R"({{"let": "n", "be": "{}"}})", number);
      case 5:
        return by_chance() ? R"({"draw": 1})"
                           : fmt::format(R"({{"twin": "{}", "to": "{}"}})", number, to);
      case 6:
        return fmt::format(
            R"({{"attack": "{0}", "to": "{1}", "as": "h{2}"}}, {{"heal": "h{2}.hp_lost"}})", number,
            to, ++names_);
      default:
        return fmt::format(R"({{"attack": "{}", "to": "{}"}})", number, to);
    }
  }

  std::string effect(std::string_view foe, int depth) {
    const std::uint32_t form = depth > 0 ? dice_.below(12) : 12;
    if (form > 5) {
      return action(foe);
    }
    const std::string first = effects(foe, depth - 1);
    const std::string second = effects(foe, depth - 1);
    if (by_chance()) {
      return form % 2 == 0
                 ? fmt::format(R"({{"random": [{{"effects": [{}]}}, {{"effects": [{}]}}]}})", first,
                               second)
                 : fmt::format(
                       R"({{"choose_one": [{{"label": "A", "effects": [{}]}}, {{"label": "B", "effects": [{}]}}]}})",
                       first, second);
    }
    if (form < 2) {
      return fmt::format(R"({{"if": "{}", "then": [{}], "else": [{}{}]}})", condition(), first,
                         second, form == 0 ? "" : R"({"stop": true})");
    }
    return fmt::format("{{{}: [{}]}}",
                       one_of({R"("repeat": 3, "effects")", R"("repeat": 2, "effects")",
                               R"("batch")", R"("defer")"}),
                       first);
  }

  std::string effects(std::string_view foe, int depth) {
    std::string all;
    for (auto left = 1 + dice_.below(2); left > 0; --left) {
      all += effect(foe, depth) + ",";
    }
    return all;
  }

  std::string body(std::string_view foe, int depth = 2) {
    return fmt::format(R"([{{"let": "n", "be": 2}}, {}])", effects(foe, depth));
  }

  std::string trigger() {
    const std::string_view when = one_of({"after", "after", "before"});
    const std::string_view event =
        one_of({"attack", "block", "play_card", "turn_start", "turn_end"});
    const std::string_view test =
        by_chance() ? "random(1, 3) == 1" : "event.source == owner or turn > 1";
    return fmt::format(R"({{"{}": "{}", "if": "{}", "limit": 2, "per": "turn", "effects": {}}})",
                       when, event, test, body("enemies.first", 0));
  }

  Generator dice_;
  bool has_chance_;
  int names_ = 0;
};

}  // namespace

std::string generated_pack(std::uint64_t seed) { return PackGenerator{seed}.pack(); }

}  // namespace cardtree::test
