#pragma once

#include "core/rules/machine.hpp"

/// What expressions do. Each reads the fields of its Expr that its comment names; `first`, `second`
/// and `third` are the operands in their written order.
namespace cardtree::rules::op {

using Function = Value(const Expr&, Frame&);

// Reads.
/// `value`.
Function constant;
/// The frame's slot `local`; the event's slot `value`; the battle's variable in slot `value`.
Function local, event_slot, battle_slot;
Function turn;
/// Slot `value` of the unit or card `first`, or of the one in the frame's slot `local`.
Function unit_slot, local_unit_slot, card_slot, local_card_slot;
/// Slot `value` of the memory `first`.
Function memory_slot, memory_turn;

// Whole numbers.
Function add, subtract, multiply, modulo, floor_divide, negate, absolute, least, greatest, roll;
Function equal, unequal, less, at_most;
/// `first` against `value`.
Function equal_to, unequal_to;
/// The event's slot `local` against `value`; the unit in the frame's slot `local`, in its slot
/// `first->value`, against `value`.
Function event_slot_is, local_unit_slot_is;
/// `first` is more than `second`, or than `value`.
Function more, more_than;
Function logical_and, logical_or, logical_not, truth, conditional;

// Fractions.
Function to_fraction, add_fractions, subtract_fractions, multiply_fractions, divide_fractions;
/// Less than, equal to or more than 0 as `first` is to `second`.
Function compare_fractions;
Function least_fraction, greatest_fraction, floor, ceiling, round;
/// A whole number or a fraction as a weight.
Function millionths;

// Units.
Function standing, unit_identity, unit_has, stacks_of, statuses_of, place;
/// The standing on the side of `first`, on the other side, and in both; the fallen in both.
Function allies, enemies, all_units, fallen_units;
Function ahead, behind, within;
/// Whether the next move of `first` names the action `second`.
Function intends;
/// The derived value whose action has the index `value`.
Function unit_value, card_value;
/// `value`, unless the frame's slot `local` is none.
Function value_if_any;

// Cards and definitions. `value` is the keyword or zone.
Function card_def, card_type, card_owner, card_zone, card_has, card_cost, card_base_cost;
Function card_playable, card_upgradable;
/// Tests of the card in the frame's or the event's slot `local`.
Function local_card_is_of_type, event_card_is_of_type, local_card_has;
/// The cards of an open zone that have the keyword `second->value`; with a `third`, that lack it.
Function zone_cards_with;
Function def_type, def_cost, def_targeted, card_def_has, unit_def_has, status_has;
/// The unit `first`'s zone: its cards, their number, the top one, the top `second`, the bottom one.
Function zone_cards, zone_count, zone_top, zone_top_many, zone_bottom;

// Lists. Those with a `second` to work out for each item bind the item to the slot `local`.
/// `items`, less any none.
Function list;
Function concatenate, count, item_at, last_item, random_item, reverse, take, skip, sample, without;
Function distinct, contains, where, count_where, any, all, sort, lowest, highest, sum, min_of,
    max_of, map;
/// The action `value`'s past events: all, or those of the turn that was `first` turns ago.
Function history, history_of_turn;
/// The memories in `first` from the turn that was `value` turns ago.
Function of_turn;

}  // namespace cardtree::rules::op
