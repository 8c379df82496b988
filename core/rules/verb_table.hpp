#pragma once

#include <stdexcept>

#include "core/rules/verb.hpp"

/// The table of verbs. The checker, the compiler, the interpreter, the JSON Schema and the text all
/// read it; a verb's words are in data/std/texts_effects.json.
namespace cardtree::rules {
namespace verbs {

// In value_verbs.cpp.
VerbFunction hit_through_block, hit_past_block, heal, gain_block, apply_status, remove_status,
    set_value, change_value;
// In card_verbs.cpp.
VerbFunction move_to_zone, create, copy, upgrade, grant, revoke, join;
// In draws.cpp.
VerbFunction draw, draw_card, reshuffle, shuffle;
// In sight.cpp.
VerbFunction reveal;
// In plays.cpp.
VerbFunction play_card, activate, cast;
// In set_costs.cpp.
VerbFunction set_cost;
// In turn_verbs.cpp.
VerbFunction act, plan, intend, end_turn, next_turn, count_turn, give_turn;
// In unit_verbs.cpp.
VerbFunction summon, move_in_row, leave, die, revive;
VerbTest can_summon, can_revive;
// In boards.cpp and departures.cpp.
VerbFunction move_to, change_side;
VerbTest can_move_to, can_change_side;
// In endings.cpp.
VerbFunction win, lose, tie, flee;
// In deck_verbs.cpp.
VerbFunction gain_card, remove_card, offer;
// In runs.cpp.
VerbFunction start_run, start_act, enter_room, visit, fight, start_fight, give_rewards, end_run;
/// For the actions that are never performed. The engine only shows them to rules, or in trees.
VerbFunction engine_only;

inline constexpr VerbSlot kAmountParam{.name = "amount", .min = 0};
inline constexpr VerbSlot kCardParam{"card", {Kind::card}};
inline constexpr VerbSlot kCardDefParam{"card_def", {Kind::card_def}};
inline constexpr VerbSlot kKeywordParam{"keyword", {Kind::keyword}};
inline constexpr VerbSlot kStatusParam{"status", {Kind::status}};
inline constexpr VerbSlot kVariableParam{"variable", {Kind::variable}};
inline constexpr VerbSlot kHolderParam{"card", {Kind::card}, R"("none")"};
inline constexpr VerbSlot kByParam{"by", {Kind::action}};
inline constexpr VerbSlot kCountParam{.name = "count", .fallback = "1", .min = 0};
inline constexpr VerbSlot kZoneOrHomeParam{"zone", {Kind::zone}, R"("none")"};
inline constexpr VerbSlot kDepthParam{.name = "depth", .fallback = "0", .min = 0, .secret = true};
inline constexpr VerbSlot kShuffledParam{"shuffled", {Kind::boolean}, "false"};
inline constexpr VerbSlot kLevelParam{.name = "level", .fallback = "0", .min = 0};
inline constexpr VerbSlot kPermanentParam{"permanent", {Kind::boolean}, "false"};
inline constexpr VerbSlot kTileOrAnyParam{"tile", {Kind::tile}, R"("none")"};
inline constexpr VerbSlot kRoomParam{"room", {Kind::room}};
inline constexpr VerbSlot kBattleParam{"battle", {Kind::battle}};
inline constexpr VerbSlot kCardsResult{"cards", {Kind::card, true}};
inline constexpr VerbSlots kHitResults{
    {"hp_lost"}, {"blocked"}, {"overkill"}, {"prevented"}, {"felled"}};

// clang-format off
inline constexpr Verb kTable[] = {
    {.id = "attack", .run = hit_through_block, .aim = Aim::target,
     .params = {kAmountParam}, .results = kHitResults,
     .intent = IntentHint::attack, .hit = Hit::meets_block,
     .needs = Needs::body},
    {.id = "damage", .run = hit_through_block, .aim = Aim::target,
     .params = {kAmountParam}, .results = kHitResults,
     .intent = IntentHint::attack, .hit = Hit::meets_block,
     .needs = Needs::body},
    {.id = "lose_hp", .run = hit_past_block,
     .params = {kAmountParam}, .results = kHitResults,
     .intent = IntentHint::harm, .hit = Hit::ignores_block,
     .needs = Needs::body},
    {.id = "hp_loss", .run = engine_only,
     .params = {kAmountParam, kByParam},
     .only_heard = true},
    {.id = "heal", .run = heal, .aim = Aim::source,
     .params = {kAmountParam}, .results = {{"healed"}},
     .intent = IntentHint::buff_or_debuff,
     .needs = Needs::body},
    {.id = "block", .run = gain_block, .aim = Aim::source,
     .params = {kAmountParam},
     .intent = IntentHint::defend,
     .needs = Needs::body},
    {.id = "apply", .run = apply_status,
     .params = {kStatusParam, {.name = "stacks", .fallback = "1"}},
     .results = {{"before"}, {"after"}},
     .intent = IntentHint::buff_or_debuff,
     .needs = Needs::body},
    {.id = "remove", .run = remove_status,
     .params = {kStatusParam, {.name = "stacks", .fallback = "2147483647", .min = 0}},
     .results = {{"removed"}},
     .intent = IntentHint::buff_or_debuff,
     .needs = Needs::body},
    {.id = "set", .run = set_value, .aim = Aim::none,
     .params = {kVariableParam, {"value"}, kHolderParam}, .results = {{"before"}},
     .assigns = true},
    {.id = "change", .run = change_value, .aim = Aim::none,
     .params = {kVariableParam, {"by"}, kHolderParam}, .results = {{"before"}},
     .assigns = true},

    {.id = "draw", .run = draw, .aim = Aim::source,
     .params = {kAmountParam}, .results = {{"count"}, kCardsResult},
     .needs = Needs::piles},
    {.id = "draw_card", .run = draw_card, .aim = Aim::source,
     .params = {kCardParam},
     .needs = Needs::piles},
    {.id = "reshuffle", .run = reshuffle, .aim = Aim::source,
     .needs = Needs::piles},
    {.id = "shuffle", .run = shuffle, .aim = Aim::source,
     .params = {{"zone", {Kind::zone}}},
     .needs = Needs::piles},
    {.id = "move_card", .run = move_to_zone, .aim = Aim::none,
     .params = {kCardParam, {"zone", {Kind::zone}}, kDepthParam, kShuffledParam},
     .needs = Needs::piles},
    {.id = "create", .run = create, .aim = Aim::source,
     .params = {kCardDefParam, kCountParam, kZoneOrHomeParam, kDepthParam, kShuffledParam,
                kLevelParam},
     .results = {{"card", {Kind::card}}, kCardsResult},
     .intent = IntentHint::debuff, .needs = Needs::piles,
     .follows_move_target = true},
    {.id = "copy", .run = copy, .aim = Aim::none,
     .params = {kCardParam, kCountParam, kZoneOrHomeParam, kDepthParam, kShuffledParam},
     .results = {{"made", {Kind::card}}, kCardsResult}},
    {.id = "upgrade", .run = upgrade, .aim = Aim::none,
     .params = {kCardParam, {.name = "levels", .fallback = "1", .min = 0},
                kPermanentParam}},
    {.id = "grant", .run = grant, .aim = Aim::none,
     .params = {kKeywordParam, kCardParam, kPermanentParam}},
    {.id = "revoke", .run = revoke, .aim = Aim::none,
     .params = {kKeywordParam, kCardParam, kPermanentParam}},
    {.id = "join", .run = join, .aim = Aim::none,
     .params = {kCardDefParam, kCardParam}},
    {.id = "set_cost", .run = set_cost, .aim = Aim::none,
     .params = {kCardParam, {.name = "cost", .min = 0}, {"this_turn", {Kind::boolean}, "false"},
                {"until_played", {Kind::boolean}, "false"}}},
    {.id = "reveal", .run = reveal, .aim = Aim::none,
     .params = {kCardParam}},

    {.id = "play_card", .run = play_card, .aim = Aim::none,
     .params = {kCardParam, {"free", {Kind::boolean}, "true"},
                {"if_playable", {Kind::boolean}, "false"}},
     .results = {{"paid"}, {"x"}},
     .reach = Reach::standing_or_none, .one_at_a_time = true},
    {.id = "activate", .run = activate, .aim = Aim::none,
     .params = {kCardParam, {"free", {Kind::boolean}, "true"},
                {"if_playable", {Kind::boolean}, "false"}},
     .results = {{"paid"}, {"x"}},
     .reach = Reach::standing_or_none, .one_at_a_time = true},
    {.id = "cast", .run = cast, .aim = Aim::none,
     .params = {kCardParam, {.name = "x", .fallback = "0", .min = 0},
                {"move", {Kind::move}, R"("none")"}},
     .reach = Reach::standing_or_none, .one_at_a_time = true},
    {.id = "act", .run = act, .aim = Aim::source},
    {.id = "plan", .run = plan, .aim = Aim::source,
     .params = {{"again", {Kind::boolean}, "false"}}},
    {.id = "intend", .run = intend, .aim = Aim::source,
     .params = {{"move", {Kind::move}}}},

    {.id = "summon", .run = summon, .aim = Aim::none,
     .params = {{"unit_def", {Kind::unit_def}}, {.name = "hp", .fallback = "0", .min = 0},
                {.name = "place", .fallback = "64", .min = 0}, {"side", {Kind::side}, R"("none")"},
                kTileOrAnyParam, {"vars", {Kind::integer, true}, R"("none")"}},
     .results = {{"unit", {Kind::unit}}},
     .intent = IntentHint::summon,
     .is_possible = can_summon},
    {.id = "move_unit", .run = move_in_row,
     .params = {{.name = "place", .min = 0}},
     .needs = Needs::body},
    {.id = "move_to", .run = move_to,
     .params = {{"tile", {Kind::tile}}, {"swap", {Kind::boolean}, "false"}},
     .results = {{"moved"}, {"before", {Kind::tile}}},
     .needs = Needs::body, .is_possible = can_move_to, .is_always_tested = true},
    {.id = "change_side", .run = change_side,
     .params = {kTileOrAnyParam}, .results = {{"unit", {Kind::unit}}},
     .intent = IntentHint::debuff, .is_possible = can_change_side, .is_always_tested = true},
    {.id = "leave", .run = leave, .aim = Aim::source,
     .intent = IntentHint::escape,
     .needs = Needs::body},
    {.id = "die", .run = die,
     .needs = Needs::body},
    {.id = "revive", .run = revive,
     .params = {{.name = "hp", .min = 1}},
     .intent = IntentHint::buff_or_debuff, .reach = Reach::standing_or_fallen,
     .is_possible = can_revive},
    {.id = "end_turn", .run = end_turn, .aim = Aim::source, .needs = Needs::piles},
    {.id = "next_turn", .run = next_turn, .aim = Aim::none},
    {.id = "count_turn", .run = count_turn, .aim = Aim::none},
    {.id = "give_turn", .run = give_turn, .aim = Aim::source},
    {.id = "win", .run = win, .aim = Aim::source, .reach = Reach::anyone},
    {.id = "lose", .run = lose, .aim = Aim::source, .reach = Reach::anyone},
    {.id = "tie", .run = tie, .aim = Aim::none},
    {.id = "flee", .run = flee, .aim = Aim::source,
     .intent = IntentHint::escape, .reach = Reach::anyone},

    {.id = "gain_card", .run = gain_card, .aim = Aim::source,
     .params = {kCardDefParam, kLevelParam}, .results = {{"card", {Kind::card}}},
     .intent = IntentHint::debuff, .needs = Needs::piles,
     .follows_move_target = true, .uses_run = true},
    {.id = "remove_card", .run = remove_card, .aim = Aim::none,
     .params = {kCardParam},
     .intent = IntentHint::debuff, .uses_run = true},
    {.id = "offer", .run = offer, .aim = Aim::source,
     .params = {kCardDefParam, kLevelParam}, .results = {{"card", {Kind::card}}},
     .needs = Needs::piles,
     .uses_run = true},
    {.id = "visit", .run = visit, .aim = Aim::none,
     .params = {kRoomParam},
     .uses_run = true},
    {.id = "fight", .run = fight, .aim = Aim::none,
     .params = {kBattleParam},
     .uses_run = true},
    {.id = "end_run", .run = end_run, .aim = Aim::none,
     .params = {{"won", {Kind::boolean}}}},
    {.id = "start_run", .run = start_run, .aim = Aim::none,
     .only_heard = true},
    {.id = "start_act", .run = start_act, .aim = Aim::none,
     .params = {{"number"}},
     .only_heard = true},
    {.id = "enter_room", .run = enter_room, .aim = Aim::none,
     .params = {kRoomParam},
     .only_heard = true},
    {.id = "start_fight", .run = start_fight, .aim = Aim::none,
     .params = {kBattleParam},
     .only_heard = true},
    {.id = "give_rewards", .run = give_rewards, .aim = Aim::none,
     .only_heard = true},
    {.id = "leave_battle", .run = engine_only, .aim = Aim::none},

    {.id = "trigger", .run = engine_only,
     .params = {{.name = "times", .min = 0}, kByParam}},
    {.id = "repeat", .run = engine_only,
     .params = {{.name = "times", .min = 0}, {"of", {Kind::action}}}},
    {.id = "multiplier", .run = engine_only,
     .params = {{"percent"}, kStatusParam, {"holder", {Kind::unit}}, {"of", {Kind::action}}}},
    {.id = "command", .run = engine_only, .aim = Aim::none},
    {.id = "batch", .run = engine_only, .aim = Aim::none},
    {.id = "resize", .run = engine_only},
};
// clang-format on

}  // namespace verbs

/// Null if the table has no such row.
constexpr const Verb* find_verb(std::string_view id) {
  for (const Verb& verb : verbs::kTable) {
    if (verb.id == id) {
      return &verb;
    }
  }
  return nullptr;
}

/// The row of a verb that C++ names. A wrong id does not compile.
consteval const Verb* verb_row(std::string_view id) {
  for (const Verb& verb : verbs::kTable) {
    if (verb.id == id) {
      return &verb;
    }
  }
  throw std::logic_error{"the table has no such verb"};
}

/// Where an event keeps a parameter or a result, as in `event[slot_of("heal.amount")]`. A wrong
/// name does not compile.
consteval Slot slot_of(std::string_view path) {
  const Verb& verb = *verb_row(path.substr(0, path.find('.')));
  Slot slot = kFirstParam;
  for (const auto slots : {verb.params.all(), verb.results.all()}) {
    for (const VerbSlot& each : slots) {
      if (each.name == path.substr(path.find('.') + 1)) {
        return slot;
      }
      ++slot;
    }
  }
  throw std::logic_error{"the verb has no such parameter or result"};
}

// `set` and `change` keep their operands in the same slots, and share the code that reads them.
static_assert(slot_of("set.value") == slot_of("change.by") &&
              slot_of("set.card") == slot_of("change.card"));

/// The functions of the actions that are not in the table: a pack's own, and a game's native ones.
VerbFunction run_pack_action, run_game_action;

}  // namespace cardtree::rules
