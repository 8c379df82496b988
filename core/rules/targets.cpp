#include "core/rules/targets.hpp"

#include "core/rules/modifiers.hpp"
#include "core/rules/seats.hpp"

namespace cardtree::rules {
namespace {

const std::vector<NamedTarget>& targets_named_by(const Interpreter& interpreter, Card card) {
  return interpreter.program->cards[interpreter.state.cards[card].def].targets;
}

bool is_open(Interpreter& interpreter, Card card, const Picks& picks, std::size_t place) {
  const std::vector<NamedTarget>& targets = targets_named_by(interpreter, card);
  const Kind kind = targets[place].kind;
  for (std::size_t earlier = 0; earlier < place; ++earlier) {
    if (targets[earlier].kind == kind && picks[earlier] == picks[place]) {
      return false;
    }
  }
  if (kind != Kind::unit) {
    return kind != Kind::card || picks[place] != card;
  }
  const State& state = interpreter.state;
  const Unit unit = as_unit(picks[place]);
  return state.standing(unit) &&
         ((interpreter.program->target_rules & state.present) == 0 ||
          targetable_among(interpreter, bit(unit), state.cards[card].owner, card) != 0);
}

/// Stops after `most` options.
List list_options(Interpreter& interpreter, Card card, Picks picks, std::size_t place, Value most) {
  const std::vector<NamedTarget>& targets = targets_named_by(interpreter, card);
  const Expr& written = *targets[place].options;
  Frame frame;
  interpreter.prepare(frame, 0);
  set_context(frame, interpreter.state.cards[card].owner, card);
  frame[kSource] = user_of(*interpreter.program, interpreter.state, card);
  std::copy_n(picks.begin(), place, &frame[kFirstLocal]);
  const List all = List::unpack(evaluate(written, frame));
  List options = interpreter.allocate(all.count, written.where);
  options.count = 0;
  for (Value at = 0; at < all.count && options.count < most; ++at) {
    const std::int32_t item = interpreter.item(all, at);
    picks[place] = static_cast<std::uint16_t>(item);
    const std::span listed{&interpreter.item(options, 0), static_cast<std::size_t>(options.count)};
    if (item != 0 && std::ranges::count(listed, item) == 0 &&
        is_open(interpreter, card, picks, place) &&
        (place + 1 == targets.size() ||
         list_options(interpreter, card, picks, place + 1, 1).count > 0)) {
      interpreter.item(options, options.count++) = item;
    }
  }
  return options;
}

}  // namespace

List options_for(Interpreter& interpreter, Card card, Picks picks, std::size_t place) {
  assert(place < targets_named_by(interpreter, card).size());
  return list_options(interpreter, card, picks, place, kMaxNumber);
}

Picks complete_at_random(Interpreter& interpreter, Card card, const Picks& wanted,
                         Generator& dice) {
  Picks picks{};
  for (std::size_t place = 0; place < targets_named_by(interpreter, card).size(); ++place) {
    const List list = options_for(interpreter, card, picks, place);
    if (list.count == 0) {
      return {};
    }
    const std::span options{&interpreter.item(list, 0), static_cast<std::size_t>(list.count)};
    if (std::ranges::count(options, wanted[place]) > 0) {
      picks[place] = wanted[place];
    } else {
      const auto count = static_cast<unsigned>(list.count);
      picks[place] = static_cast<std::uint16_t>(options[count > 1 ? dice.below(count) : 0]);
    }
  }
  return picks;
}

Unit aim_card(Interpreter& interpreter, Card card, const Picks& picks) {
  const Program& program = *interpreter.program;
  const CardDef& def = program.cards[interpreter.state.cards[card].def];
  for (std::size_t place = 0; place < def.targets.size(); ++place) {
    interpreter.state.cell(program.variables[def.targets[place].variable], card) = picks[place];
  }
  const std::size_t place = place_of_target(def);
  return place < kMaxTargets ? as_unit(picks[place]) : kNoUnit;
}

Unit aim_card_for_effect(Interpreter& interpreter, Card card, Unit wanted, bool again) {
  const Program& program = *interpreter.program;
  const State& state = interpreter.state;
  const CardDef& def = program.cards[state.cards[card].def];
  Picks kept{};
  for (std::size_t place = 0; again && place < def.targets.size(); ++place) {
    kept[place] = static_cast<std::uint16_t>(
        state.cell(program.variables[def.targets[place].variable], card));
  }
  if (const std::size_t place = place_of_target(def); place < kMaxTargets && wanted != kNoUnit) {
    kept[place] = wanted;
  }
  Generator& dice = interpreter.generator_for(state.cards[card].owner);
  return aim_card(interpreter, card, complete_at_random(interpreter, card, kept, dice));
}

std::size_t place_of_target(const CardDef& def) {
  const auto found = std::ranges::find(def.targets, Kind::unit, &NamedTarget::kind);
  return found != def.targets.end() ? static_cast<std::size_t>(found - def.targets.begin())
                                    : kMaxTargets;
}

}  // namespace cardtree::rules
