#include "app/bindings/python/environment/observation.hpp"

#include "core/rules/seats.hpp"

namespace cardtree::environment {
namespace {

template <typename Number>
float real(Number number) {
  return static_cast<float>(number);
}

class Observer {
 public:
  Observer(const Entries& entries, const View& view, std::span<float> observation)
      : entries_(entries),
        view_(view),
        program_(view.whole().program()),
        state_(view.whole().state()),
        sight_(view.sight()),
        out_(observation.data()) {
    assert(observation.size() == entries.names.size());
  }

  void write_battle(const Actions& actions) const {
    out_[Entries::kTurn] = real(state_.turn);
    write_numbers(entries_.battle_numbers, state_.battle_values.data(), rules::kNoUnit,
                  out_ + entries_.first_battle_number);
    for (std::size_t side = 0; side < 2; ++side) {
      const std::span<const rules::Unit> units = view_.units(side);
      const int first = side == 0 ? 0 : actions.unit_slots[0];
      out_[Entries::kAllies + side] = real(static_cast<int>(units.size()));
      int slot = 0;
      for (const rules::Unit unit : units) {
        float* block =
            slot < actions.unit_slots[side] ? out_ + entries_.units[first + slot++] : nullptr;
        if (block != nullptr) {
          write_unit(unit, actions, block);
        }
        if (entries_.unit_tile != kAbsent) {
          write_tile(unit, side, block);
        }
      }
    }
    write_cards();
    if (state_.run) {
      write_run(*state_.run);
    }
  }

  void write_decision(const Decision& decision) const {
    out_[Entries::kAsksCommand + static_cast<int>(decision.question())] = 1;
    for (const Index action : decision.taken()) {
      ++out_[entries_.first_picked + action];
    }
    // The last place stands for several options, and shows the first of them.
    Index next_place = Actions::kFirstPlace;
    for (const Picker::Option& option : decision.options()) {
      if (option.action == next_place && next_place < Actions::kFirstPlace + Actions::kPlaces) {
        write_option(option, out_ + entries_.places[next_place++ - Actions::kFirstPlace]);
      }
    }
    if (decision.question() == Question::choice) {
      write_choice(view_.whole().waiting->pause.choice);
    }
  }

 private:
  [[nodiscard]] bool hides(rules::Unit unit, rules::Value variable) const {
    return sight_ != nullptr && sight_->of(unit).hides_variable(variable);
  }

  void write_numbers(std::span<const Entries::Number> numbers, const std::int32_t* row,
                     rules::Unit unit, float* out) const {
    if (sight_ == nullptr || sight_->of(unit).hidden_variables.empty()) {
      for (const Entries::Number& number : numbers) {
        *out++ = real(row[number.slot]);
      }
      return;
    }
    for (const Entries::Number& number : numbers) {
      *out++ = hides(unit, number.variable) ? 0 : real(row[number.slot]);
    }
  }

  void write_unit(rules::Unit unit, const Actions& actions, float* block) const {
    const std::int32_t* row = &state_.unit_values[unit * state_.unit_width];
    block[Entries::kPresent] = 1;
    block[Entries::kHp] = real(row[rules::kHp]);
    block[Entries::kMaxHp] = real(row[rules::kMaxHp]);
    block[Entries::kBlock] = real(row[rules::kBlock]);
    block[Entries::kIsSeat] = real(rules::has_bit(state_.seats, unit));
    write_numbers(entries_.unit_numbers, row, unit, block + Entries::kFirstNumber);
    mark(block, entries_.unit_defs[row[rules::kUnitDef]]);
    if (row[rules::kIntent] == 0 || (sight_ != nullptr && sight_->of(unit).hides_intent)) {
      return;
    }
    mark(block, entries_.intents[row[rules::kIntent]]);
    const rules::Unit aim = rules::as_unit(row[rules::kAim]);
    if (const Index action = view_.action_for(aim);
        action != kAbsent && state_.is_enemy(aim) != state_.is_enemy(unit)) {
      const Index first = actions.first_unit[action < actions.first_unit[1] ? 0 : 1];
      block[Entries::kAim] = real(1 + action - first);
    }
  }

  /// `block` is null for a unit that has no slot.
  void write_tile(rules::Unit unit, std::size_t side, float* block) const {
    const rules::Value variable = program_.engine.tile;
    const rules::Value number = state_.unit(unit, program_.variables[variable].slot);
    const std::optional<TileId> tile = tile_from_number(static_cast<int>(number));
    if (!tile || hides(unit, variable)) {
      return;
    }
    mark(out_ + side, entries_.tiles[number]);
    if (block != nullptr) {
      block[entries_.unit_tile] = tile->row;
      block[entries_.unit_tile + 1] = tile->column;
    }
  }

  /// Where the unit's cards are counted, or null.
  [[nodiscard]] float* holder_of(rules::Unit unit, std::size_t side) const {
    Holder holder = side == 0 ? Holder::own : Holder::foe;
    if (side == 0 && unit != view_.seat() &&
        rules::commander_of(program_, state_, unit) != view_.seat()) {
      holder = Holder::ally;
    }
    const Index first = entries_.holders[static_cast<std::size_t>(holder)];
    return first != kAbsent ? out_ + first : nullptr;
  }

  void write_cards() const {
    for (std::size_t side = 0; side < 2; ++side) {
      for (const rules::Unit unit : view_.units(side)) {
        if (float* holder = holder_of(unit, side)) {
          write_zones(unit, holder);
        }
      }
    }
    float* out = out_ + entries_.first_card_number;
    for (const Entries::Number& number : entries_.card_numbers) {
      *out++ = real(sum_over_own_cards(number));
    }
  }

  // Only sums of whole numbers are written, so the order of a pile does not show.
  void write_zones(rules::Unit unit, float* holder) const {
    const rules::Value first_pile = state_.pile(unit, 0);
    const rules::Mask hidden = sight_ != nullptr ? sight_->of(unit).hidden_zones : 0;
    // A card in play may lie face down.
    const rules::Mask doubtful = hidden != 0 ? hidden | rules::bit(program_.built_ins.in_play) : 0;
    for (rules::Value zone = 1; zone < state_.zone_count; ++zone) {
      if (state_.piles.size(first_pile + zone) == 0 || entries_.zones[zone] == kAbsent) {
        continue;
      }
      float* sums = holder + entries_.zones[zone];
      sums[Entries::kCount] += real(state_.piles.size(first_pile + zone));
      if (rules::has_bit(hidden, zone) && program_.visibility.revealed == 0) {
        continue;
      }
      const bool is_plain = !rules::has_bit(doubtful, zone);
      const Index* by_def = &entries_.cards[zone * program_.cards.count()];
      rules::Value levels = 0;
      for (const rules::Card card : state_.piles[first_pile + zone]) {
        if (is_plain || sight_->sees(card)) {
          mark(holder, by_def[state_.cards[card].def]);
          levels += state_.card(card, rules::kLevel);
        }
      }
      sums[Entries::kLevels] += real(levels);
    }
  }

  /// A card's own variable over its copies, and any other over the hand.
  [[nodiscard]] rules::Value sum_over_own_cards(const Entries::Number& number) const {
    const rules::Unit seat = view_.seat();
    const rules::Value bearers = program_.variables[number.variable].bearers;
    rules::Value sum = 0;
    for (const rules::Card card :
         state_.piles[bearers != 0 ? bearers : state_.pile(seat, program_.built_ins.hand)]) {
      const rules::CardPlace place = state_.cards[card];
      if (place.owner == seat && entries_.zones[place.zone] != kAbsent &&
          (sight_ == nullptr || (sight_->sees(card) && !hides(seat, number.variable)))) {
        sum += state_.card(card, number.slot);
      }
    }
    return sum;
  }

  void write_run(const rules::RunState& run) const {
    float* out = out_ + entries_.run;
    out[0] = run.node != rules::kBeforeMap ? real(run.map.nodes[run.node].floor) : 0;
    out[1 + static_cast<int>(run.stage)] = 1;
    mark(out_, entries_.rooms[run.room]);
  }

  void write_option(const Picker::Option& option, float* block) const {
    const rules::State& known = view_.known().state();
    if (option.kind == rules::Kind::card) {
      block[0] = real(known.card(rules::as_card(option.item), rules::kLevel));
    } else if (option.kind == rules::Kind::unit) {
      block[0] = real(known.unit(rules::as_unit(option.item), rules::kHp));
    } else if (option.kind == rules::Kind::integer) {
      block[0] = real(option.item);
    } else if (option.kind == rules::Kind::room) {
      const rules::Map& map = state_.run->map;
      block[0] = map.nodes[option.item].column;
      mark(block, entries_.way_rooms[map.nodes[option.item].room]);
      for (const rules::MapEdge& edge :
           std::ranges::equal_range(map.edges, option.item, {}, &rules::MapEdge::from)) {
        mark(block + 1, entries_.way_rooms[map.nodes[edge.to].room]);
      }
    }
  }

  void write_choice(const Choice& choice) const {
    out_[Entries::kChoiceMin] = real(choice.min);
    out_[Entries::kChoiceMax] = real(choice.max);
    if (const auto found = entries_.askers.find(choice.asker); found != entries_.askers.end()) {
      out_[found->second] = 1;
    }
    const auto action = std::string_view{choice.purpose}.substr(0, choice.purpose.find(' '));
    if (const auto found = entries_.purposes.find(action); found != entries_.purposes.end()) {
      out_[found->second] = 1;
    }
  }

  static void mark(float* block, Index index) {
    if (index != kAbsent) {
      ++block[index];
    }
  }

  const Entries& entries_;
  const View& view_;
  const rules::Program& program_;
  const rules::State& state_;
  const rules::Sight* sight_;
  float* out_;
};

}  // namespace

void observe_battle(const Entries& entries, const Actions& actions, const View& view,
                    std::span<float> observation) {
  Observer{entries, view, observation}.write_battle(actions);
}

void observe_decision(const Entries& entries, const View& view, const Decision& decision,
                      std::span<float> observation) {
  Observer{entries, view, observation}.write_decision(decision);
}

}  // namespace cardtree::environment
