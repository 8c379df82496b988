#include "core/bots/decider.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/rules/choices.hpp"
#include "core/rules/plays.hpp"
#include "core/rules/random_policy.hpp"

namespace cardtree::bots {
namespace {

/// After this many answers in a row they are random, which finds the way out of a page that leads
/// back to itself.
constexpr int kMostThoughtAnswers = 50;

constexpr Key kNoMore = key_of("no more");
constexpr Key kAimedAt = key_of("aimed at");

/// A branch goes by its label, else by the action that it begins with. So what is learnt of taking
/// a card holds for every reward.
Key use_of(const Json& branch) {
  const Json& label = branch["label"];
  if (!label.is_null()) {
    return key_of(label.is_string() ? label.text() : label["en"].text());
  }
  const std::vector<Json>& effects = branch["effects"].items();
  return key_of(effects.empty() || effects[0].members().empty() ? std::string_view{}
                                                                : effects[0].members()[0].key);
}

}  // namespace

void Decider::open_decision(rules::Unit seat) {
  look_at(interpreter_->state, seat);
  begin_decision(seat);
}

Options::Id Decider::picked_id() {
  return options_.ids()[options_.size() > 1 ? pick(options_) : 0];
}

/// Whether the list has a copy that is just like it.
inline bool Decider::is_listed(rules::Card card, std::span<const Options::Id> cards) const {
  const rules::State& state = interpreter_->state;
  const rules::CardPlace place = state.cards[card];
  const std::int32_t* values = state.card_values.data();
  const std::int32_t* own = values + (card * state.card_width);
  for (const Options::Id other : cards) {
    const rules::CardPlace its = state.cards[other];
    if (its.def == place.def && its.owner == place.owner && its.zone == place.zone &&
        std::equal(own, own + state.card_width, values + (other * state.card_width),
                   std::equal_to{})) {
      return state.joined_cards.empty();
    }
  }
  return false;
}

rules::Card Decider::pick_card(rules::Unit seat) {
  const rules::List playable = rules::playable_cards(*interpreter_, seat);
  if (playable.count == 0) {
    return rules::kNoCard;
  }
  options_.clear();
  for (rules::Value place = 0; place < playable.count; ++place) {
    const rules::Card card = rules::as_card(interpreter_->item(playable, place));
    if (!is_listed(card, options_.ids())) {
      features_.describe_play(card, options_.terms);
      options_.close(card);
    }
  }
  options_.terms.add(kEndOfTurn);
  options_.close(Options::kStop);
  const Options::Id picked = picked_id();
  return picked == Options::kStop ? rules::kNoCard : rules::as_card(picked);
}

rules::Unit Decider::pick_target(rules::Card card) {
  const rules::Mask targets = rules::targets_of(*interpreter_, card);
  if (!rules::has_several(targets)) {
    return targets == 0 ? rules::kNoUnit : rules::first_unit(targets);
  }
  options_.clear();
  for (const rules::Unit unit : rules::UnitsIn{targets}) {
    features_.describe_item(cross(kAimedAt, features_.name_of(card)), rules::Kind::unit, unit,
                            options_.terms);
    options_.close(unit);
  }
  return rules::as_unit(picked_id());
}

rules::Picks Decider::pick_named_targets(rules::Card card) {
  const rules::CardDef& def = interpreter_->program->cards[interpreter_->state.cards[card].def];
  rules::Picks picks{};
  for (std::size_t place = 0; place < def.targets.size(); ++place) {
    const rules::List items = rules::options_for(*interpreter_, card, picks, place);
    assert(items.count > 0 && "each earlier pick leaves the later ones possible");
    options_.clear();
    for (rules::Value each = 0; each < items.count; ++each) {
      const std::int32_t item = interpreter_->item(items, each);
      features_.describe_item(cross(kAimedAt + place, features_.name_of(card)),
                              def.targets[place].kind, item, options_.terms);
      options_.close(item);
    }
    picks[place] = static_cast<std::uint16_t>(picked_id());
  }
  return picks;
}

std::uint16_t Decider::pick_way() {
  const rules::RunState& run = *interpreter_->state.run;
  if (run.stage != RunStage::map) {
    return 0;
  }
  options_.clear();
  for (const rules::MapEdge& way : run.ways()) {
    features_.describe_way(way.to, options_.terms);
    options_.close(static_cast<Options::Id>(options_.size()));
  }
  return static_cast<std::uint16_t>(picked_id());
}

rules::Order Decider::next_order(rules::Unit seat) {
  using Kind = rules::Order::Kind;
  const rules::State& state = interpreter_->state;
  open_decision(seat);
  if (!state.in_battle()) {
    counts = {};
    return {.kind = Kind::go, .hero = seat, .way = pick_way()};
  }
  const int plays = counts.turn == state.turn ? counts.plays : 0;
  const rules::Card card = plays < kMostPlaysInATurn ? pick_card(seat) : rules::kNoCard;
  counts = {.turn = state.turn, .plays = card != rules::kNoCard ? plays + 1 : 0};
  if (card == rules::kNoCard) {
    return {.kind = Kind::end, .hero = seat};
  }
  if (!interpreter_->program->cards[state.cards[card].def].targets.empty()) {
    return {.kind = Kind::play, .hero = seat, .card = card, .picks = pick_named_targets(card)};
  }
  return {.kind = Kind::play, .hero = seat, .card = card, .target = pick_target(card)};
}

rules::Value Decider::answer(std::span<std::int32_t> places) {
  if (++counts.answers > kMostThoughtAnswers) {
    Generator dice{static_cast<std::uint64_t>(counts.answers)};
    return rules::pick_at_random(places, asked.min, asked.max, dice);
  }
  open_decision(asked.seat);
  const Key asker = key_of(asked.asker != nullptr ? asked.asker->full_id : std::string_view{});
  const Key purpose = asked.purpose.empty() ? asker : key_of(asked.purpose);
  rules::Value count = 0;
  for (; count < asked.max; ++count) {
    const auto taken = places.first(static_cast<std::size_t>(count));
    options_.clear();
    cards_.clear();
    const Json* branch = nullptr;
    Key use = purpose;
    for (Options::Id place = 0; place < std::ssize(asked.options); ++place) {
      const rules::OpenChoice::Option& option = asked.options[static_cast<std::size_t>(place)];
      if (std::exchange(branch, option.branch) != option.branch) {
        use = branch != nullptr ? use_of(*branch) : purpose;
        cards_.clear();
      }
      const bool is_card = option.kind == rules::Kind::card;
      if (std::ranges::count(taken, place) > 0 ||
          (is_card && is_listed(rules::as_card(option.item), cards_))) {
        continue;
      }
      if (is_card) {
        cards_.push_back(static_cast<Options::Id>(option.item));
        features_.describe_shown_card(use, rules::as_card(option.item), options_.terms);
      } else {
        features_.describe_item(use, option.kind, option.item, options_.terms);
      }
      options_.terms.add(cross(use, asker), 0.5F);
      options_.close(place);
    }
    if (count >= asked.min) {
      options_.terms.add(cross(kNoMore, purpose));
      options_.close(Options::kStop);
    }
    const Options::Id picked = picked_id();
    if (picked == Options::kStop) {
      break;
    }
    places[static_cast<std::size_t>(count)] = picked;
  }
  return count;
}

}  // namespace cardtree::bots
