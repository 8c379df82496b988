#include "core/rules/effects.hpp"
#include "core/rules/runs.hpp"

namespace cardtree::rules {
namespace {

const PoolContents* find_contents(const std::vector<PoolContents>& given, Value pool) {
  const auto found = std::ranges::find(given, pool, &PoolContents::pool);
  return found != given.end() ? &*found : nullptr;
}

/// The act's contents for the pool, else the hero's, else the run's, else its own.
const PoolContents& contents_of(const Interpreter& interpreter, Value pool, Unit hero) {
  const Program& program = *interpreter.program;
  const State& state = interpreter.state;
  if (state.run) {
    const RunDef& run = *program.run;
    const Unit whose = has_bit(state.seats, hero) ? hero : kFirstUnit;
    for (const auto* given : {&run.acts[state.run->act].pools,
                              &run.hero_pools[static_cast<std::size_t>(whose - 1)], &run.pools}) {
      if (const PoolContents* contents = find_contents(*given, pool)) {
        return *contents;
      }
    }
  }
  return program.pools[pool].contents;
}

/// In millionths; 0 for a room whose condition fails.
Value weight_of(Interpreter& interpreter, Value pool, const PoolContents::Entry& entry, Unit hero) {
  const Pool& linked = interpreter.program->pools[pool];
  if (linked.kind == Kind::room && !is_on_offer(interpreter, entry.item, hero)) {
    return 0;
  }
  if (entry.weight->operation == Opcode::constant) {
    return entry.weight->value;
  }
  const Nesting nesting{interpreter, &linked.definition->body};
  Frame frame;
  interpreter.prepare(frame, 0);
  set_context(frame, hero, kNoCard);
  return evaluate(*entry.weight, frame);
}

/// How many picks from the pool have come since this item's latest; `kMaxNumber` if it has none.
Value picks_since(const RunState& run, Value pool, Value item) {
  Value since = 0;
  for (Value place = run.picks.count() - 1; place >= 0; --place) {
    if (run.picks[place].pool == pool) {
      if (run.picks[place].item == item) {
        return since;
      }
      ++since;
    }
  }
  return kMaxNumber;
}

/// Picks among the items that `fits` accepts. If all of them were picked too lately, it takes the
/// one that was picked longest ago.
template <typename Fits>
Value pick(Interpreter& interpreter, Value pool, Unit hero, Fits fits) {
  const PoolContents& contents = contents_of(interpreter, pool, hero);
  std::optional<RunState>& run = interpreter.state.run;
  const bool avoids_repeats = run && contents.no_repeat > 0;
  const PoolContents::Entry* entries = contents.entries.data();
  const Value count = std::ssize(contents.entries);
  interpreter.spend_steps(count, interpreter.program->pools[pool].definition->where);
  Value stalest = 0;
  Value stalest_age = -1;
  const Value place =
      pick_by_weight(interpreter, interpreter.generator_for(hero), count, [&](Value each) {
        const Value item = entries[each].item;
        const Value weight = fits(item) ? weight_of(interpreter, pool, entries[each], hero) : 0;
        const Value age = avoids_repeats && weight > 0 ? picks_since(*run, pool, item) : kMaxNumber;
        if (age >= contents.no_repeat) {
          return weight;
        }
        if (age > stalest_age) {
          stalest = item;
          stalest_age = age;
        }
        return Value{0};
      });
  const Value item = place >= 0 ? entries[place].item : stalest;
  if (avoids_repeats && item != 0) {
    // Only an item's latest pick matters, which keeps the list no longer than the pools.
    std::erase_if(run->picks, [&](PoolPick old) { return old.pool == pool && old.item == item; });
    run->picks.push_back({static_cast<std::uint16_t>(pool), static_cast<std::uint16_t>(item)});
  }
  return item;
}

}  // namespace

bool is_on_offer(Interpreter& interpreter, Value room, Unit hero) {
  const RoomDef& def = interpreter.program->rooms[room];
  if (def.condition == nullptr) {
    return true;
  }
  const Nesting nesting{interpreter, &def.definition->body};
  Frame frame;
  interpreter.prepare(frame, 0);
  set_context(frame, hero, kNoCard);
  return evaluate(*def.condition, frame) != 0;
}

Value pick_from_pool(Interpreter& interpreter, Value pool, Unit hero) {
  return pick(interpreter, pool, hero, [](Value /*item*/) { return true; });
}

Value op::pool_pick(const Expr& expr, Frame& frame) {
  return pick(*frame.interpreter, expr.value, frame.source(), [&](Value item) {
    frame[expr.local] = item;
    return evaluate(*expr.second, frame) != 0;
  });
}

Value op::pool_items(const Expr& expr, Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  const PoolContents& contents = contents_of(interpreter, expr.value, frame.source());
  List items = interpreter.allocate(std::ssize(contents.entries), expr.where);
  items.count = 0;
  for (const PoolContents::Entry& entry : contents.entries) {
    if (weight_of(interpreter, expr.value, entry, frame.source()) > 0) {
      interpreter.item(items, items.count++) = static_cast<std::int32_t>(entry.item);
    }
  }
  return items.pack();
}

}  // namespace cardtree::rules
