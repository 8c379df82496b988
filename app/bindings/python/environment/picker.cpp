#include "app/bindings/python/environment/picker.hpp"

namespace cardtree::environment {
namespace {

bool are_alike(const rules::State& state, rules::Card one, rules::Card other) {
  const rules::CardPlace first = state.cards[one];
  const rules::CardPlace second = state.cards[other];
  const std::int32_t* values = &state.card_values[one * state.card_width];
  const auto has_joined = [&](const rules::JoinedCard& joined) {
    return joined.card == one || joined.card == other;
  };
  return first.def == second.def && first.owner == second.owner && first.zone == second.zone &&
         std::equal(values, values + state.card_width,
                    &state.card_values[other * state.card_width]) &&
         std::ranges::none_of(state.joined_cards, has_joined);
}

}  // namespace

[[gnu::always_inline]] inline Index Picker::name_of(const Option& option) const {
  const rules::State& state = view_->known().state();
  if (naming_ == Naming::item) {
    switch (option.kind) {
      case rules::Kind::card:
        return actions_->cards[state.cards[option.item].def];
      case rules::Kind::card_def:
        return actions_->cards[option.item];
      case rules::Kind::unit:
        return view_->action_for(rules::as_unit(option.item));
      case rules::Kind::tile:
        return actions_->tiles[option.item];
      default:
        return kAbsent;
    }
  }
  if (naming_ == Naming::branch && option.branch != nullptr) {
    const auto found = actions_->branches.find(option.branch);
    return found != actions_->branches.end() ? found->second : kAbsent;
  }
  return naming_ == Naming::owner && option.kind == rules::Kind::card
             ? view_->action_for(state.cards[option.item].owner)
             : kAbsent;
}

bool Picker::name_options() {
  // Either all the options are branches, or none is.
  if (naming_ == Naming::branch && options_.front().branch == nullptr) {
    naming_ = Naming::item;
  }
  bool is_any_named = naming_ == Naming::place;
  int places = 0;
  for (Option& option : options_) {
    option.action = option.kind == rules::Kind::none ? Actions::kStop : name_of(option);
    if (option.action == kAbsent) {
      option.action = Actions::kFirstPlace + std::min(places++, Actions::kPlaces - 1);
    } else {
      is_any_named = true;
    }
  }
  return is_any_named;
}

void Picker::try_next_naming() {
  naming_ = std::min(static_cast<Naming>(static_cast<int>(naming_) + 1), Naming::place);
}

void Picker::offer() {
  while (!name_options()) {
    try_next_naming();
  }
}

void Picker::drop_copies() {
  const rules::State& state = view_->known().state();
  auto end = options_.begin();
  for (const Option& option : options_) {
    const auto is_its_like = [&](const Option& kept) {
      return kept.kind == rules::Kind::card && kept.branch == option.branch &&
             are_alike(state, rules::as_card(kept.item), rules::as_card(option.item));
    };
    if (option.kind != rules::Kind::card || std::none_of(options_.begin(), end, is_its_like)) {
      *end++ = option;
    }
  }
  options_.erase(end, options_.end());
}

void Picker::sort_copies() {
  const rules::State& state = view_->known().state();
  const auto values_of = [&](const Option& option) {
    const bool is_card = option.kind == rules::Kind::card;
    return std::span{&state.card_values[is_card ? option.item * state.card_width : 0],
                     static_cast<std::size_t>(is_card ? state.card_width : 0)};
  };
  std::ranges::stable_sort(options_, std::ranges::lexicographical_compare, values_of);
}

bool Picker::offer_if_open() {
  assert(!options_.empty());
  if (options_.size() > 1) {
    drop_copies();
  }
  const auto differs = [&](const Option& option) { return option.action != options_[0].action; };
  for (; options_.size() > 1; try_next_naming()) {
    if (naming_ == Naming::place) {
      sort_copies();
    }
    if (name_options() && std::ranges::any_of(options_, differs)) {
      return true;
    }
  }
  return false;
}

bool Picker::keep(Index action) {
  if (std::ranges::find(options_, action, &Option::action) == options_.end()) {
    return false;
  }
  std::erase_if(options_, [&](const Option& option) { return option.action != action; });
  try_next_naming();
  return true;
}

}  // namespace cardtree::environment
