#include "core/rules/interpreter.hpp"

namespace cardtree::rules::op {
namespace {

List first_list(const Expr& expr, Frame& frame) {
  return List::unpack(evaluate(*expr.first, frame));
}

/// Calls `visit(item, second)` for each item of a list until it returns false.
template <typename Visit>
void scan(List items, const Expr& expr, Frame& frame, Visit visit) {
  Interpreter& interpreter = *frame.interpreter;
  interpreter.spend_steps(items.count, expr.where);
  const Value used = interpreter.lists_used;
  for (Value place = 0; place < items.count; ++place) {
    const std::int32_t item = interpreter.item(items, place);
    frame[expr.local] = item;
    const Value second = evaluate(*expr.second, frame);
    interpreter.lists_used = used;
    if (!visit(item, second)) {
      break;
    }
  }
}

/// Builds a list no longer than `most`. Items are written by index, since the store may move.
class ListWriter {
 public:
  ListWriter(const Expr& expr, Frame& frame, Value most)
      : interpreter_(*frame.interpreter), list_{interpreter_.allocate(most, expr.where).start, 0} {}

  void push(Value item) {
    interpreter_.item(list_, list_.count++) = static_cast<std::int32_t>(item);
  }
  void append(List items) {
    for (Value place = 0; place < items.count; ++place) {
      push(interpreter_.item(items, place));
    }
  }
  /// Stale once another list is made.
  std::span<std::int32_t> items() {
    return {interpreter_.lists.data() + list_.start, static_cast<std::size_t>(list_.count)};
  }
  [[nodiscard]] List list() const { return list_; }
  [[nodiscard]] Value packed() const { return list_.pack(); }

 private:
  Interpreter& interpreter_;
  List list_;
};

Value clamped_count(const Expr& expr, Frame& frame, List items) {
  return std::clamp<Value>(evaluate(*expr.second, frame), 0, items.count);
}

/// The first item with the least `sign * second`, and that `second`.
std::pair<Value, Value> extreme(const Expr& expr, Frame& frame, Value sign) {
  std::optional<std::pair<Value, Value>> best;
  scan(first_list(expr, frame), expr, frame, [&](Value item, Value key) {
    if (!best || sign * key < sign * best->second) {
      best = {item, key};
    }
    return true;
  });
  return best.value_or(std::pair<Value, Value>{});
}

/// The past events from `first` on that are of the expression's action and no later than a turn.
Value past_events(const Expr& expr, Frame& frame, Value first, Value last_turn) {
  const History& past = frame.state->history;
  ListWriter found{expr, frame, past.count() - first};
  for (Value index = first; index < past.count() && past[index].turn <= last_turn; ++index) {
    if (past[index].action == expr.value) {
      found.push(index);
    }
  }
  return found.packed();
}

}  // namespace

Value list(const Expr& expr, Frame& frame) {
  ListWriter all{expr, frame, std::ssize(expr.items)};
  for (const Expr* item : expr.items) {
    const Value value = evaluate(*item, frame);
    if (value != 0 || expr.type.kind == Kind::integer) {
      all.push(value);
    }
  }
  return all.packed();
}

Value concatenate(const Expr& expr, Frame& frame) {
  const List left = first_list(expr, frame);
  const List right = List::unpack(evaluate(*expr.second, frame));
  ListWriter both{expr, frame, left.count + right.count};
  both.append(left);
  both.append(right);
  return both.packed();
}

Value count(const Expr& expr, Frame& frame) { return first_list(expr, frame).count; }

Value item_at(const Expr& expr, Frame& frame) {
  const List items = first_list(expr, frame);
  const Value place = evaluate(*expr.second, frame);
  return place >= 0 && place < items.count ? frame.interpreter->item(items, place) : 0;
}

Value last_item(const Expr& expr, Frame& frame) {
  const List items = first_list(expr, frame);
  return items.count > 0 ? frame.interpreter->item(items, items.count - 1) : 0;
}

Value random_item(const Expr& expr, Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  const List items = first_list(expr, frame);
  const Value place =
      interpreter.generator_for(frame.source()).below(static_cast<unsigned>(items.count));
  return items.count > 0 ? interpreter.item(items, place) : 0;
}

Value reverse(const Expr& expr, Frame& frame) {
  const List items = first_list(expr, frame);
  ListWriter copy{expr, frame, items.count};
  copy.append(items);
  std::ranges::reverse(copy.items());
  return copy.packed();
}

Value take(const Expr& expr, Frame& frame) {
  const List items = first_list(expr, frame);
  return List{items.start, clamped_count(expr, frame, items)}.pack();
}

Value skip(const Expr& expr, Frame& frame) {
  const List items = first_list(expr, frame);
  const Value skipped = clamped_count(expr, frame, items);
  return List{items.start + skipped, items.count - skipped}.pack();
}

Value sample(const Expr& expr, Frame& frame) {
  const List items = first_list(expr, frame);
  const Value wanted = clamped_count(expr, frame, items);
  ListWriter copy{expr, frame, items.count};
  copy.append(items);
  Generator& dice = frame.interpreter->generator_for(frame.source());
  const std::span<std::int32_t> pool = copy.items();
  for (std::size_t place = 0; std::cmp_less(place, wanted); ++place) {
    std::swap(pool[place], pool[place + dice.below(static_cast<unsigned>(pool.size() - place))]);
  }
  return List{copy.list().start, wanted}.pack();
}

Value without(const Expr& expr, Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  const List items = first_list(expr, frame);
  const List unwanted = List::unpack(evaluate(*expr.second, frame));
  interpreter.spend_steps(items.count * unwanted.count, expr.where);
  ListWriter rest{expr, frame, items.count};
  const std::int32_t* banned = interpreter.lists.data() + unwanted.start;
  for (Value place = 0; place < items.count; ++place) {
    if (std::count(banned, banned + unwanted.count, interpreter.item(items, place)) == 0) {
      rest.push(interpreter.item(items, place));
    }
  }
  return rest.packed();
}

Value distinct(const Expr& expr, Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  const List items = first_list(expr, frame);
  ListWriter firsts{expr, frame, items.count};
  for (Value place = 0; place < items.count; ++place) {
    interpreter.spend_steps(firsts.list().count, expr.where);
    if (std::ranges::count(firsts.items(), interpreter.item(items, place)) == 0) {
      firsts.push(interpreter.item(items, place));
    }
  }
  return firsts.packed();
}

Value contains(const Expr& expr, Frame& frame) {
  const List items = first_list(expr, frame);
  const Value wanted = evaluate(*expr.second, frame);
  frame.interpreter->spend_steps(items.count, expr.where);
  const std::int32_t* first = frame.interpreter->lists.data() + items.start;
  return std::count(first, first + items.count, wanted) > 0;
}

Value where(const Expr& expr, Frame& frame) {
  const List items = first_list(expr, frame);
  ListWriter kept{expr, frame, items.count};
  scan(items, expr, frame, [&](Value item, Value holds) {
    if (holds != 0) {
      kept.push(item);
    }
    return true;
  });
  return kept.packed();
}

Value count_where(const Expr& expr, Frame& frame) {
  Value matches = 0;
  scan(first_list(expr, frame), expr, frame, [&](Value /*item*/, Value holds) {
    matches += holds != 0 ? 1 : 0;
    return true;
  });
  return matches;
}

Value any(const Expr& expr, Frame& frame) {
  bool none = true;
  scan(first_list(expr, frame), expr, frame, [&](Value, Value holds) { return none = holds == 0; });
  return !none;
}

Value all(const Expr& expr, Frame& frame) {
  bool every = true;
  scan(first_list(expr, frame), expr, frame,
       [&](Value, Value holds) { return every = holds != 0; });
  return every;
}

Value sort(const Expr& expr, Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  const List items = first_list(expr, frame);
  ListWriter keys{expr, frame, items.count};
  ListWriter order{expr, frame, items.count};
  scan(items, expr, frame, [&](Value /*item*/, Value key) {
    order.push(keys.list().count);
    keys.push(key);
    return true;
  });
  std::ranges::sort(order.items(), {}, [&](std::int32_t place) {
    return std::pair{interpreter.item(keys.list(), place), place};
  });
  for (std::int32_t& place : order.items()) {
    place = interpreter.item(items, place);
  }
  return order.packed();
}

Value lowest(const Expr& expr, Frame& frame) { return extreme(expr, frame, 1).first; }
Value highest(const Expr& expr, Frame& frame) { return extreme(expr, frame, -1).first; }
Value min_of(const Expr& expr, Frame& frame) { return extreme(expr, frame, 1).second; }
Value max_of(const Expr& expr, Frame& frame) { return extreme(expr, frame, -1).second; }

Value sum(const Expr& expr, Frame& frame) {
  Value total = 0;
  scan(first_list(expr, frame), expr, frame, [&](Value /*item*/, Value term) {
    total += term;
    return true;
  });
  return checked(total, expr.where);
}

Value map(const Expr& expr, Frame& frame) {
  const List items = first_list(expr, frame);
  ListWriter images{expr, frame, items.count};
  scan(items, expr, frame, [&](Value /*item*/, Value image) {
    if (image != 0 || expr.type.kind == Kind::integer) {
      images.push(image);
    }
    return true;
  });
  return images.packed();
}

Value history(const Expr& expr, Frame& frame) { return past_events(expr, frame, 1, kMaxNumber); }

Value history_of_turn(const Expr& expr, Frame& frame) {
  const History& past = frame.state->history;
  const Value wanted = frame.state->turn - evaluate(*expr.first, frame);
  Value first = past.count();
  while (first > 1 && past[first - 1].turn >= wanted) {
    --first;
  }
  return past_events(expr, frame, first, wanted);
}

Value of_turn(const Expr& expr, Frame& frame) {
  Interpreter& interpreter = *frame.interpreter;
  const List items = first_list(expr, frame);
  ListWriter kept{expr, frame, items.count};
  for (Value place = 0; place < items.count; ++place) {
    if (interpreter.state.history[interpreter.item(items, place)].turn ==
        frame.state->turn - expr.value) {
      kept.push(interpreter.item(items, place));
    }
  }
  return kept.packed();
}

}  // namespace cardtree::rules::op
