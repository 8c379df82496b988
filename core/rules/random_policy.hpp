#pragma once

#include <atomic>

#include "core/rules/orders.hpp"
#include "core/rules/tree_reader.hpp"

namespace cardtree::rules {

/// The cards that the seat can play. Throws a Fault.
List playable_cards(Interpreter& interpreter, Unit seat);

/// A playable card and a target for it, each picked evenly; else the end of the turn. Between the
/// battles of a run, one of the ways on.
Order random_order(Interpreter& interpreter, Unit hero, Generator& policy);

/// `carry_out`, whose tree then goes to the reader unless it paused.
Unit carry_out_recorded(Interpreter& interpreter, const Order& order, TreeReader& reader);

/// Where a playout stops short of the battle's end.
struct PlayoutLimits {
  /// It is played, but not ended.
  int last_turn = 0;
  int most_plays = 0;
  /// `end` orders in one turn.
  int most_ends = 0;
  /// In a run, it stops once this many battles are over. The limits above count for each battle.
  int most_battles = 0;
  /// If not null, another thread may set this to stop the playout after the order in hand.
  const std::atomic<bool>* stop = nullptr;
};

/// Carries out random orders, and answers their choices at random. Throws a Fault.
void play_at_random(Interpreter& interpreter, Generator& policy, PlayoutLimits limits,
                    TreeReader* reader);

}  // namespace cardtree::rules
