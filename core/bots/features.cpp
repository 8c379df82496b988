#include "core/bots/features.hpp"

#include <algorithm>
#include <bit>

#include "core/bots/policy.hpp"
#include "core/rules/keys.hpp"
#include "core/rules/seats.hpp"

namespace cardtree::bots {
namespace {

using rules::Card;
using rules::Kind;
using rules::Unit;
using rules::Value;

// What a term is about. Each is crossed with the names that it concerns.
constexpr Key kAlways = key_of("always");
constexpr Key kTurn = key_of("turn");
constexpr Key kFloor = key_of("floor");
constexpr Key kRoom = key_of("room");
constexpr Key kHealth = key_of("hp");
constexpr Key kFineHealth = key_of("hp, finely");
constexpr Key kShield = key_of("block");
constexpr Key kTile = key_of("tile");
constexpr Key kHeld = key_of("in hand");
constexpr Key kHandSize = key_of("cards in hand");
constexpr Key kPileSize = key_of("cards to draw");
constexpr Key kUpgraded = key_of("upgraded");
constexpr Key kPlay = key_of("play");
constexpr Key kUser = key_of("user");
constexpr Key kWay = key_of("way");
constexpr Key kWayAfter = key_of("way after");
constexpr Key kTarget = key_of("target");
constexpr Key kOccupied = key_of("occupied");
constexpr std::array kRelations{key_of("self"), key_of("ally"), key_of("foe"), key_of("rival")};

/// The number with all but its first `bits` binary digits cleared, so that near ones share a key.
[[gnu::always_inline]] inline std::uint64_t rounded(Value number, unsigned bits) {
  if (number < 0) {
    return ~std::uint64_t{0};
  }
  const auto whole = static_cast<std::uint64_t>(number);
  const auto dropped = static_cast<unsigned>(std::bit_width(whole >> bits));
  return whole >> dropped << dropped;
}

/// About the number over `usual` while that is small, and never beyond 4.
[[gnu::always_inline]] inline float squeezed(Value number, float usual) {
  const auto real = static_cast<float>(number);
  return real / (usual + (0.25F * (real < 0 ? -real : real)));
}

/// One term that grows with the number, and one that stands for its size.
[[gnu::always_inline]] inline void add_number(Terms& terms, Key key, Value number, float usual,
                                              unsigned bits) {
  terms.add(key, squeezed(number, usual));
  terms.add(cross(key, rounded(number, bits)));
}

template <typename Definitions>
rules::Array<Key> keys_of(const Definitions& definitions) {
  rules::Array<Key> keys;
  for (const auto& linked : definitions) {
    keys.push_back(key_of(linked.definition != nullptr ? rules::key_of(*linked.definition) : ""));
  }
  return keys;
}

}  // namespace

void Terms::grow() {
  const std::size_t used = size();
  items_.resize(std::max<std::size_t>(64, 2 * used));
  end_ = items_.data() + used;
  room_end_ = items_.data() + items_.size();
}

Features::Features(const rules::Program& program)
    : program_(&program),
      cards_(keys_of(program.cards)),
      zones_(keys_of(program.zones)),
      rooms_(keys_of(program.rooms)),
      tile_slot_(program.variables[program.engine.tile].slot) {
  for (const rules::UnitDef& unit : program.units) {
    units_.push_back(key_of(unit.identity != 0 ? program.units[unit.identity].key : unit.key));
  }
  for (const rules::MoveName& move : program.move_names) {
    moves_.push_back(key_of(move.text));
  }
  for (const Value index : program.statuses_in_order) {
    const rules::Status& status = program.statuses[index];
    numbers_[0].of_units.push_back({key_of(rules::key_of(*status.definition)), status.slot});
  }
  for (Value index = rules::kKeptLevelVariable + 1; index < program.variables.count(); ++index) {
    const rules::Variable& variable = program.variables[index];
    const bool is_counter = variable.on == rules::On::card && variable.definition == nullptr;
    if ((variable.type != Kind::integer && variable.type != Kind::boolean) ||
        (variable.shown_as.empty() && !is_counter)) {
      continue;
    }
    const bool is_runs = program.run && variable.lasts == rules::Variable::Lasts::run;
    Numbers& numbers = numbers_.at(is_runs ? 1 : 0);
    const std::array lists{&numbers.of_units, &numbers.of_cards, &numbers.of_battle};
    lists.at(static_cast<std::size_t>(variable.on))
        ->push_back({key_of(variable.key), variable.slot, index});
  }
}

void Features::look_at(const rules::State& state, Unit seat) {
  state_ = &state;
  seat_ = seat;
  numbers_now_ = &numbers_[Policy::part_for(state)];
  if (program_->visibility.hides) {
    sight_.emplace(*program_, state, Viewer{rules::seat_number(state, seat)});
  }
}

Key Features::relation_to(Unit unit) const {
  if (state_->is_enemy(unit) == state_->is_enemy(seat_)) {
    return kRelations[unit == seat_ ? 0 : 1];
  }
  return kRelations[rules::has_bit(state_->seats, unit) ? 3 : 2];
}

Key Features::intent_of(Unit unit) const {
  const bool is_hidden = sight_ && sight_->of(unit).hides_intent;
  return cross(name_of(unit), moves_[is_hidden ? 0 : state_->unit(unit, rules::kIntent)]);
}

Value Features::read(const Number& number, Unit unit) const {
  if (sight_ && sight_->of(unit).hides_variable(number.variable)) [[unlikely]] {
    return 0;
  }
  return unit != rules::kNoUnit ? state_->unit(unit, number.slot)
                                : state_->battle_values[number.slot];
}

template <bool IsFull>
void Features::describe_unit(Unit unit, Terms& terms) const {
  const rules::State& state = *state_;
  const Key who = relation_to(unit);
  if (const Value hp = state.unit(unit, rules::kHp); hp > 0) {
    const Value most = std::max(hp, state.unit(unit, rules::kMaxHp));
    terms.add(cross(who, intent_of(unit)));
    terms.add(cross(who + kHealth, name_of(unit)),
              2 * static_cast<float>(hp) / static_cast<float>(most));
    terms.add(cross(who + kHealth, rounded(hp, 3)));
    if (IsFull) {
      terms.add(cross(who + kFineHealth, rounded(hp, 5)), 0.5F);
    }
  }
  if (const Value block = state.unit(unit, rules::kBlock); block != 0) {
    add_number(terms, cross(who, kShield), block, 8, 3);
  }
  if (const Value tile = state.unit(unit, tile_slot_); tile != 0) {
    terms.add(cross(who + kTile, static_cast<std::uint64_t>(tile)));
  }
  const std::int32_t* row = &state.unit_values[unit * state.unit_width];
  for (const Number& number : numbers_now_->of_units) {
    if (row[number.slot] != 0) {
      if (const Value value = read(number, unit); value != 0) {
        const Key key = cross(who, number.name);
        if (!IsFull && value > 0 && value < 4) {
          terms.add(cross(key, static_cast<std::uint64_t>(value)));
        } else {
          add_number(terms, key, value, 4, IsFull ? 3 : 2);
        }
      }
    }
  }
  if (unit != seat_ && rules::has_bit(state.seats, unit)) {
    terms.add(cross(who, kHandSize),
              squeezed(state.piles.size(state.pile(unit, program_->built_ins.hand)), 4));
  }
}

void Features::describe_cards(Terms& terms) const {
  const rules::State& state = *state_;
  const rules::BuiltIns& zones = program_->built_ins;
  const rules::Mask piles = rules::bit(zones.draw_pile) | rules::bit(zones.discard_pile) |
                            rules::bit(program_->run_built_ins.deck);
  const rules::Mask shelves = rules::bit(zones.relics) | rules::bit(zones.potions);
  Key last = 0;
  float copies = 0;
  const auto add_copies = [&] {
    if (copies > 0) {
      terms.add(last, 0.5F * std::min(copies, 8.0F));
    }
  };
  // By number, since the order of a pile is secret. Copies of a card mostly come in a row.
  for (Card card = rules::kFirstCard; card < rules::as_card(state.cards.count()); ++card) {
    const rules::CardPlace place = state.cards[card];
    if (place.owner != seat_ || place.zone == 0 || !rules::has_bit(piles | shelves, place.zone) ||
        !sees(card)) {
      continue;
    }
    const Key key =
        cross(zones_[place.zone] + (state.card(card, rules::kLevel) > 0 ? kUpgraded : 0),
              cards_[place.def]);
    if (key != last) {
      add_copies();
      last = key;
      copies = 0;
    }
    ++copies;
    if (rules::has_bit(shelves, place.zone)) {
      for (const Number& number : numbers_now_->of_cards) {
        if (const Value value = state.card(card, number.slot);
            value != 0 && (!sight_ || sight_->sees_variable(number.variable, card))) {
          terms.add(cross(number.name, cards_[place.def]), squeezed(value, 4));
        }
      }
    }
  }
  add_copies();
}

template <bool IsFull>
void Features::describe(Terms& terms) const {
  const rules::State& state = *state_;
  const rules::BuiltIns& zones = program_->built_ins;
  terms.clear();
  terms.add(kAlways);
  for (Unit unit = rules::kFirstUnit; unit < rules::as_unit(state.unit_count); ++unit) {
    if (state.standing(unit)) {
      describe_unit<IsFull>(unit, terms);
    }
  }
  for (const Number& number : numbers_now_->of_battle) {
    if (const Value value = read(number, rules::kNoUnit); value != 0) {
      add_number(terms, number.name, value, 4, 2);
    }
  }
  if (state.in_battle()) {
    terms.add(cross(kTurn, rounded(state.turn, 2)));
    terms.add(cross(kPileSize, rounded(state.piles.size(state.pile(seat_, zones.draw_pile)), 2)));
    for (const Card card : state.piles[state.pile(seat_, zones.hand)]) {
      terms.add(cross(kHeld, name_of(card)), 0.7F);
    }
  } else {
    const rules::RunState& run = *state.run;
    const int floor = run.node != rules::kBeforeMap ? run.map.nodes[run.node].floor : 0;
    terms.add(cross(cross(kFloor, static_cast<std::uint64_t>(run.act)),
                    static_cast<std::uint64_t>(floor)));
    terms.add(cross(kRoom + static_cast<std::uint64_t>(run.stage), rooms_[run.room]));
  }
  if (IsFull) {
    describe_cards(terms);
  }
}

void Features::describe_briefly(Terms& terms) const { describe<false>(terms); }
void Features::describe_fully(Terms& terms) const { describe<true>(terms); }

void Features::describe_play(Card card, Terms& terms) const {
  terms.add(cross(kPlay, name_of(card)));
  if (state_->card(card, rules::kLevel) > 0 && sees(card)) {
    terms.add(cross(kPlay, kUpgraded));
  }
  if (const Unit owner = state_->cards[card].owner; owner != seat_) {
    describe_target(kUser, owner, terms);
  }
}

void Features::describe_way(Value node, Terms& terms) const {
  const rules::Map& map = state_->run->map;
  terms.add(cross(kWay, rooms_[map.nodes[node].room]));
  const auto after = std::ranges::equal_range(map.edges, node, {}, &rules::MapEdge::from);
  for (const rules::MapEdge& edge : after) {
    terms.add(cross(kWayAfter, rooms_[map.nodes[edge.to].room]),
              1 / static_cast<float>(after.size()));
  }
}

void Features::describe_target(Key use, Unit unit, Terms& terms) const {
  const rules::State& state = *state_;
  const Key who = relation_to(unit);
  const Key any = cross(kTarget, who);
  const Key own = cross(use, who);
  const Value hp = state.unit(unit, rules::kHp);
  terms.add(own);
  terms.add(cross(any, intent_of(unit)));
  terms.add(cross(any, kHealth), squeezed(hp, 16));
  terms.add(cross(own, rounded(hp + state.unit(unit, rules::kBlock), 2) + 1), 0.5F);
  for (const Number& number : numbers_now_->of_units) {
    if (const Value value = read(number, unit); value != 0) {
      terms.add(cross(own, number.name), 0.5F * squeezed(value, 1));
    }
  }
}

void Features::describe_tile(Key use, Value tile, Terms& terms) const {
  const Key place = cross(kTile + (state_->is_enemy(seat_) ? 1 : 0), static_cast<Key>(tile));
  terms.add(place);
  terms.add(cross(use, place), 0.5F);
  for (Unit unit = rules::kFirstUnit; unit < rules::as_unit(state_->unit_count); ++unit) {
    if (state_->standing(unit) && state_->unit(unit, tile_slot_) == tile) {
      terms.add(cross(use + kOccupied, relation_to(unit)));
    }
  }
}

void Features::describe_shown_card(Key use, Card card, Terms& terms) const {
  const rules::CardPlace place = state_->cards[card];
  terms.add(use);
  terms.add(cross(use, cards_[place.def]));
  if (place.owner != seat_) {
    terms.add(cross(use, relation_to(place.owner)));
  }
}

void Features::describe_item(Key use, Kind kind, Value item, Terms& terms) const {
  if (kind == Kind::unit) {
    describe_target(use, rules::as_unit(item), terms);
    return;
  }
  if (kind == Kind::card && sees(rules::as_card(item))) {
    describe_shown_card(use, rules::as_card(item), terms);
    return;
  }
  terms.add(use);
  if (kind == Kind::tile) {
    describe_tile(use, item, terms);
  } else if (const Definition* definition = rules::definition_of(*program_, kind, item)) {
    terms.add(cross(use, key_of(definition->full_id)));
  } else if (kind == Kind::integer) {
    terms.add(cross(use, rounded(item, 4) + 1));
  }
}

}  // namespace cardtree::bots
