#include "app/bindings/python/environment/decision.hpp"

#include <charconv>

#include "core/rules/plays.hpp"
#include "core/rules/random_policy.hpp"

namespace cardtree::environment {

using rules::Kind;
using rules::Order;
using rules::Value;

Decision::Decision(const View& view, const Actions& actions)
    : view_(&view), picker_(view, actions) {
  const rules::Program& program = view.whole().program();
  for (Value def = 1; def < program.cards.count(); ++def) {
    card_defs_.emplace(program.cards[def].definition, def);
  }
}

void Decision::begin() {
  forbidden_.clear();
  list_first_options();
}

void Decision::forbid_order() {
  forbidden_.push_back(order_);
  list_first_options();
}

void Decision::list_first_options() {
  taken_.clear();
  picker_.clear();
  order_ = {Order::Kind::end, view_->seat()};
  targets_picked_ = 0;
  if (view_->whole().waiting) {
    question_ = Question::choice;
    answer_.clear();
    if (!list_items()) {
      picker_.add({});
    }
  } else if (view_->whole().state().in_battle()) {
    question_ = Question::command;
    list_cards();
  } else {
    question_ = Question::way;
    list_ways();
  }
  picker_.offer();
}

Order Decision::with_pick(Value item) const {
  Order order = order_;
  const rules::Match& known = view_->known();
  if (question_ == Question::command) {
    order.kind = Order::Kind::play;
    order.card = rules::as_card(item);
  } else if (known.program().cards[known.state().cards[order.card].def].targets.empty()) {
    order.target = rules::as_unit(item);
  } else {
    order.picks.at(targets_picked_) = static_cast<std::uint16_t>(item);
  }
  return order;
}

[[gnu::always_inline]] inline void Decision::add_unless_forbidden(Kind kind, Value item) {
  for (const Order& forbidden : forbidden_) {
    if (const Order order = with_pick(item); order.card == forbidden.card &&
                                             order.target == forbidden.target &&
                                             order.picks == forbidden.picks) {
      return;
    }
  }
  picker_.add({kind, static_cast<std::int32_t>(item)});
}

void Decision::list_cards() {
  rules::Interpreter& interpreter = view_->known().reader();
  const rules::List cards = rules::playable_cards(interpreter, view_->seat());
  for (Value place = 0; place < cards.count; ++place) {
    add_unless_forbidden(Kind::card, interpreter.item(cards, place));
  }
  picker_.add({});
}

void Decision::list_ways() {
  const rules::RunState& run = *view_->whole().state().run;
  order_.kind = Order::Kind::go;
  if (run.stage != RunStage::map) {
    picker_.add({});
    return;
  }
  int place = 0;
  for (const rules::MapEdge& way : run.ways()) {
    picker_.add({Kind::room, way.to, place++});
  }
}

bool Decision::list_targets() {
  const rules::Match& known = view_->known();
  const auto& targets = known.program().cards[known.state().cards[order_.card].def].targets;
  if (targets_picked_ == std::max<std::size_t>(targets.size(), 1)) {
    return false;
  }
  rules::Interpreter& interpreter = view_->known().reader();
  if (targets.empty()) {
    const rules::Mask units = rules::targets_of(interpreter, order_.card);
    for (const rules::Unit unit : rules::UnitsIn{units}) {
      add_unless_forbidden(Kind::unit, unit);
    }
    return units != 0;
  }
  const rules::List items =
      rules::options_for(interpreter, order_.card, order_.picks, targets_picked_);
  for (Value place = 0; place < items.count; ++place) {
    add_unless_forbidden(targets[targets_picked_].kind, interpreter.item(items, place));
  }
  return true;
}

Picker::Option Decision::as_option(const Choice::Option& option) const {
  const rules::Match& whole = view_->whole();
  if (option.card) {
    return {Kind::card, whole.state().find(*option.card)};
  }
  if (option.unit) {
    return {Kind::unit, whole.state().find(*option.unit)};
  }
  if (option.tile) {
    return {Kind::tile, tile_number(*option.tile)};
  }
  if (const auto found = card_defs_.find(option.definition); found != card_defs_.end()) {
    return {Kind::card_def, static_cast<std::int32_t>(found->second)};
  }
  Picker::Option other{Kind::integer};
  if (option.definition != nullptr) {
    const std::vector<const Definition*>& all = whole.program().definitions;
    other.item = static_cast<std::int32_t>(std::ranges::find(all, option.definition) - all.begin());
  } else {
    std::from_chars(option.label.data(), option.label.data() + option.label.size(), other.item);
  }
  return other;
}

bool Decision::list_items() {
  const Choice& choice = view_->whole().waiting->pause.choice;
  if (std::ssize(answer_) == choice.max) {
    return false;
  }
  int place = 0;
  for (const Choice::Option& item : choice.options) {
    if (std::ranges::count(answer_, place) == 0) {
      Picker::Option option = as_option(item);
      option.place = place;
      option.branch = item.branch;
      picker_.add(option);
    }
    ++place;
  }
  if (std::ssize(answer_) >= choice.min) {
    picker_.add({});
  }
  return true;
}

bool Decision::accept(Picker::Option option) {
  if (option.kind == Kind::none) {
    return false;
  }
  if (question_ == Question::way) {
    order_.way = static_cast<std::uint16_t>(option.place);
    return false;
  }
  picker_.clear();
  if (question_ == Question::choice) {
    answer_.push_back(option.place);
    return list_items();
  }
  order_ = with_pick(option.item);
  targets_picked_ += question_ == Question::target ? 1 : 0;
  question_ = Question::target;
  return list_targets();
}

Decision::Progress Decision::take(Index action) {
  if (!picker_.keep(action)) {
    return Progress::refused;
  }
  taken_.add(action);
  while (!picker_.offer_if_open()) {
    if (!accept(picker_.options().front())) {
      return Progress::made;
    }
    if (picker_.options().empty()) {
      forbid_order();
      break;
    }
  }
  return Progress::open;
}

}  // namespace cardtree::environment
