// The table of operations: all that a node of a compiled expression can do. It has no include
// guard, since each reader defines CARDTREE_OPERATION and then includes it. A row gives:
//
//   name       of its opcode, and of its function in one of the *_operations.cpp files;
//   purity     what the optimiser may do with it (see `Purity`);
//   immediate  what `Expr::value` holds (see `Immediate`);
//   local      what `Expr::local` is a slot of (see `LocalUse`).
//
// `first`, `second` and `third` are the node's operands, in their written order.
// clang-format off
// NOLINTBEGIN(readability-identifier-naming)
#ifdef CARDTREE_OPERATION

// Reads.
CARDTREE_OPERATION(constant,              inert,      typed,       none)
CARDTREE_OPERATION(local,                 inert,      none,        frame)
CARDTREE_OPERATION(event_slot,            inert,      event_slot,  none)
CARDTREE_OPERATION(battle_slot,           impure,     battle_slot, none)
CARDTREE_OPERATION(turn,                  impure,     none,        none)
// A slot of the unit, card or past event `first`.
CARDTREE_OPERATION(unit_slot,             inert,      unit_slot,   none)
CARDTREE_OPERATION(card_slot,             impure,     card_slot,   none)
CARDTREE_OPERATION(past_slot,             impure,     event_slot,  none)
CARDTREE_OPERATION(past_turn,             impure,     none,        none)

// Whole numbers. `least` and `greatest` are `min` and `max`.
CARDTREE_OPERATION(add,                   arithmetic, none,        none)
CARDTREE_OPERATION(subtract,              arithmetic, none,        none)
CARDTREE_OPERATION(multiply,              arithmetic, none,        none)
CARDTREE_OPERATION(modulo,                arithmetic, none,        none)
CARDTREE_OPERATION(floor_divide,          arithmetic, none,        none)
CARDTREE_OPERATION(negate,                arithmetic, none,        none)
CARDTREE_OPERATION(absolute,              arithmetic, none,        none)
CARDTREE_OPERATION(least,                 arithmetic, none,        none)
CARDTREE_OPERATION(greatest,              arithmetic, none,        none)
CARDTREE_OPERATION(roll,                  impure,     none,        none)

// Conditions. `truth` turns any value into 0 or 1.
CARDTREE_OPERATION(equal,                 arithmetic, none,        none)
CARDTREE_OPERATION(unequal,               arithmetic, none,        none)
CARDTREE_OPERATION(less,                  arithmetic, none,        none)
CARDTREE_OPERATION(at_most,               arithmetic, none,        none)
CARDTREE_OPERATION(more,                  arithmetic, none,        none)
CARDTREE_OPERATION(logical_and,           arithmetic, none,        none)
CARDTREE_OPERATION(logical_or,            arithmetic, none,        none)
CARDTREE_OPERATION(logical_not,           arithmetic, none,        none)
CARDTREE_OPERATION(truth,                 arithmetic, none,        none)
CARDTREE_OPERATION(conditional,           arithmetic, none,        none)

// Fractions. `compare_fractions` gives -1, 0 or 1, and `millionths` turns a number into a weight.
CARDTREE_OPERATION(to_fraction,           arithmetic, none,        none)
CARDTREE_OPERATION(add_fractions,         arithmetic, none,        none)
CARDTREE_OPERATION(subtract_fractions,    arithmetic, none,        none)
CARDTREE_OPERATION(multiply_fractions,    arithmetic, none,        none)
CARDTREE_OPERATION(divide_fractions,      arithmetic, none,        none)
CARDTREE_OPERATION(compare_fractions,     arithmetic, none,        none)
CARDTREE_OPERATION(least_fraction,        arithmetic, none,        none)
CARDTREE_OPERATION(greatest_fraction,     arithmetic, none,        none)
CARDTREE_OPERATION(floor,                 arithmetic, none,        none)
CARDTREE_OPERATION(ceiling,               arithmetic, none,        none)
CARDTREE_OPERATION(round,                 arithmetic, none,        none)
CARDTREE_OPERATION(millionths,            arithmetic, none,        none)

// The unit `first`. The argument of `stacks_of`, `within` and `intends` is `second`.
CARDTREE_OPERATION(standing,              impure,     none,        none)
CARDTREE_OPERATION(unit_identity,         impure,     none,        none)
CARDTREE_OPERATION(unit_has,              impure,     keyword,     none)
CARDTREE_OPERATION(unit_value,            impure,     action,      none)
CARDTREE_OPERATION(stacks_of,             impure,     none,        none)
CARDTREE_OPERATION(statuses_of,           impure,     none,        none)
CARDTREE_OPERATION(intends,               impure,     none,        none)
CARDTREE_OPERATION(place,                 impure,     none,        none)
CARDTREE_OPERATION(ahead,                 impure,     none,        none)
CARDTREE_OPERATION(behind,                impure,     none,        none)
CARDTREE_OPERATION(within,                impure,     none,        none)
// The standing on its side, on the other side and on both; and the fallen on both.
CARDTREE_OPERATION(allies,                inert,      none,        none)
CARDTREE_OPERATION(enemies,               inert,      none,        none)
CARDTREE_OPERATION(all_units,             inert,      none,        none)
CARDTREE_OPERATION(fallen_units,          impure,     none,        none)
// One of its zones: the cards, their number, the top one, the top `second`, the bottom one.
CARDTREE_OPERATION(zone_cards,            inert,      zone,        none)
CARDTREE_OPERATION(zone_count,            impure,     zone,        none)
CARDTREE_OPERATION(zone_top,              impure,     zone,        none)
CARDTREE_OPERATION(zone_top_many,         impure,     zone,        none)
CARDTREE_OPERATION(zone_bottom,           impure,     zone,        none)

// The standing seats; whether the unit `first` is a seat; and the seat that orders it.
CARDTREE_OPERATION(seats,                 impure,     none,        none)
CARDTREE_OPERATION(commanded,             impure,     none,        none)
CARDTREE_OPERATION(commander,             impure,     none,        none)
// For a unit or a list: a party's seat in place of its heroes; its front hero in place of the seat.
CARDTREE_OPERATION(party_seat,            impure,     none,        none)
CARDTREE_OPERATION(party_body,            impure,     none,        none)

// The board. `free_tiles`, `forward` and `facing` are of the unit `first`.
CARDTREE_OPERATION(all_tiles,             impure,     none,        none)
CARDTREE_OPERATION(free_tiles,            impure,     none,        none)
CARDTREE_OPERATION(forward,               impure,     none,        none)
CARDTREE_OPERATION(facing,                impure,     none,        none)
// The tile at the row `first` and the column `second`.
CARDTREE_OPERATION(tile_at,               impure,     none,        none)
// The tile `first`.
CARDTREE_OPERATION(tile_row,              impure,     none,        none)
CARDTREE_OPERATION(tile_column,           impure,     none,        none)
CARDTREE_OPERATION(tile_side,             impure,     none,        none)
CARDTREE_OPERATION(tile_capacity,         impure,     none,        none)
CARDTREE_OPERATION(tile_room,             impure,     none,        none)
CARDTREE_OPERATION(tile_units,            impure,     none,        none)
CARDTREE_OPERATION(adjacent_tiles,        impure,     none,        none)

// The card `first`.
CARDTREE_OPERATION(card_def,              impure,     none,        none)
CARDTREE_OPERATION(card_type,             impure,     none,        none)
CARDTREE_OPERATION(card_owner,            inert,      none,        none)
CARDTREE_OPERATION(card_zone,             impure,     none,        none)
CARDTREE_OPERATION(card_has,              impure,     keyword,     none)
CARDTREE_OPERATION(card_value,            impure,     action,      none)
CARDTREE_OPERATION(card_cost,             impure,     none,        none)
CARDTREE_OPERATION(card_base_cost,        impure,     none,        none)
CARDTREE_OPERATION(card_playable,         impure,     none,        none)
CARDTREE_OPERATION(card_targeted,         impure,     none,        none)
CARDTREE_OPERATION(card_upgradable,       impure,     none,        none)

// The definition `first`.
CARDTREE_OPERATION(def_type,              impure,     none,        none)
CARDTREE_OPERATION(def_cost,              impure,     none,        none)
CARDTREE_OPERATION(def_targeted,          impure,     none,        none)
CARDTREE_OPERATION(card_def_has,          impure,     keyword,     none)
CARDTREE_OPERATION(unit_def_has,          impure,     keyword,     none)
CARDTREE_OPERATION(status_has,            impure,     keyword,     none)

// Lists. `list` makes one of `Expr::items`, leaving out any that is none.
CARDTREE_OPERATION(list,                  impure,     none,        none)
CARDTREE_OPERATION(concatenate,           impure,     none,        none)
CARDTREE_OPERATION(count,                 impure,     none,        none)
CARDTREE_OPERATION(item_at,               impure,     none,        none)
CARDTREE_OPERATION(last_item,             impure,     none,        none)
CARDTREE_OPERATION(random_item,           impure,     none,        none)
CARDTREE_OPERATION(reverse,               impure,     none,        none)
CARDTREE_OPERATION(take,                  impure,     none,        none)
CARDTREE_OPERATION(skip,                  impure,     none,        none)
CARDTREE_OPERATION(sample,                impure,     none,        none)
CARDTREE_OPERATION(without,               impure,     none,        none)
CARDTREE_OPERATION(distinct,              impure,     none,        none)
CARDTREE_OPERATION(contains,              impure,     none,        none)
// These put each item of `first` in the frame's slot, and work `second` out for it.
CARDTREE_OPERATION(where,                 impure,     none,        frame)
CARDTREE_OPERATION(count_where,           impure,     none,        frame)
CARDTREE_OPERATION(any,                   impure,     none,        frame)
CARDTREE_OPERATION(all,                   impure,     none,        frame)
CARDTREE_OPERATION(sort,                  impure,     none,        frame)
CARDTREE_OPERATION(lowest,                impure,     none,        frame)
CARDTREE_OPERATION(highest,               impure,     none,        frame)
CARDTREE_OPERATION(sum,                   impure,     none,        frame)
CARDTREE_OPERATION(min_of,                impure,     none,        frame)
CARDTREE_OPERATION(max_of,                impure,     none,        frame)
CARDTREE_OPERATION(map,                   impure,     none,        frame)

// An action's past events: all of them, or those of the turn that was `first` turns ago.
CARDTREE_OPERATION(history,               impure,     action,      none)
CARDTREE_OPERATION(history_of_turn,       impure,     action,      none)
// Those of the past events `first` that are from the turn that was `value` turns ago.
CARDTREE_OPERATION(of_turn,               impure,     number,      none)

// Runs. `deck_cards` lists the whole deck of the unit `first`, wherever its cards lie.
CARDTREE_OPERATION(current_room,          impure,     none,        none)
CARDTREE_OPERATION(current_battle,        impure,     none,        none)
CARDTREE_OPERATION(in_battle,             impure,     none,        none)
CARDTREE_OPERATION(room_has,              impure,     keyword,     none)
CARDTREE_OPERATION(deck_cards,            impure,     none,        none)
// A pool's items; and one of them by weight, among those for which `second` holds.
CARDTREE_OPERATION(pool_items,            impure,     pool,        none)
CARDTREE_OPERATION(pool_pick,             impure,     pool,        frame)

// The factor `first` of the status `value`, after the modifiers on `multiplier`.
CARDTREE_OPERATION(status_multiplier,     impure,     number,      none)

// Only the optimiser makes the rest. Each does the work of two or three of those above.
// `first` against a constant.
CARDTREE_OPERATION(equal_to,              impure,     number,      none)
CARDTREE_OPERATION(unequal_to,            impure,     number,      none)
CARDTREE_OPERATION(more_than,             impure,     number,      none)
CARDTREE_OPERATION(less_than,             impure,     number,      none)
// `first` and a constant.
CARDTREE_OPERATION(plus,                  impure,     number,      none)
CARDTREE_OPERATION(times,                 impure,     number,      none)
// A read or a test of what the frame's or the event's slot holds.
CARDTREE_OPERATION(local_unit_slot,       inert,      unit_slot,   frame)
CARDTREE_OPERATION(local_card_slot,       impure,     card_slot,   frame)
CARDTREE_OPERATION(local_card_has,        impure,     keyword,     frame)
CARDTREE_OPERATION(local_card_is_of_type, impure,     card_type,   frame)
CARDTREE_OPERATION(event_card_is_of_type, impure,     card_type,   event)
CARDTREE_OPERATION(event_slot_is,         impure,     number,      event)
// Whether the `local_unit_slot` in `first` equals a constant.
CARDTREE_OPERATION(local_unit_slot_is,    impure,     number,      frame)
// A constant, unless the frame's slot holds none.
CARDTREE_OPERATION(value_if_any,          impure,     number,      frame)
// The cards of an open zone that have the keyword `second->value`; with a `third`, that lack it.
CARDTREE_OPERATION(zone_cards_with,       impure,     zone,        none)

#undef CARDTREE_OPERATION
#endif
// NOLINTEND(readability-identifier-naming)
// clang-format on
