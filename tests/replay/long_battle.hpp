#pragma once

#include <string>

namespace cardtree::test {

/// A battle that does not end, and whose history grows by `past` actions with each card played.
inline std::string long_battle_pack(int past) {
  return R"({"pack": {"id": "long", "format": 1},
    "cards": {
      "hit": {"cost": 1, "target": "enemy", "effects": [
        {"repeat": )" +
         std::to_string(past) + R"x(, "effects": [{"block": 0}]},
        {"attack": "random(1, 3) + history('block').this_turn.count % 2"}, {"draw": 1}]},
      "ask": {"cost": 1, "effects": [{"block": 1}, {"choose": "hand", "as": "pick"}, {"discard": "pick"}, {"draw": 2}]}},
    "battles": {"b": {"heroes": [{"hp": 9, "deck": {"hit": 9, "ask": 1},
                                  "modifiers": [{"on": "energy_per_turn", "set": 100}]}],
                      "enemies": [{"hp": 1000000}]}}})x";
}

}  // namespace cardtree::test
