#include "core/battle/named_targets.hpp"

namespace cardtree::rules {

Target target_of(const State& state, Kind kind, Value pick) {
  if (kind == Kind::unit) {
    return state.public_id(as_unit(pick));
  }
  if (kind == Kind::card) {
    return public_id(as_card(pick));
  }
  return tile_from_number(static_cast<int>(pick)).value_or(TileId{});
}

std::uint16_t pick_of(const State& state, const Target& target) {
  if (const UnitId* unit = std::get_if<UnitId>(&target)) {
    return state.find(*unit);
  }
  if (const CardId* card = std::get_if<CardId>(&target)) {
    return state.find(*card);
  }
  return static_cast<std::uint16_t>(tile_number(std::get<TileId>(target)));
}

Picks picks_of(const Match& match, Card card, std::span<const Target> targets) {
  constexpr std::array kKindsByAlternative{Kind::unit, Kind::card, Kind::tile};
  const CardDef& def = match.program().cards[match.state().cards[card].def];
  Picks picks{};
  for (std::size_t place = 0; place < std::min(targets.size(), def.targets.size()); ++place) {
    if (kKindsByAlternative.at(targets[place].index()) == def.targets[place].kind) {
      picks[place] = pick_of(match.state(), targets[place]);
    }
  }
  return picks;
}

std::vector<Target> target_options(Match& match, Card card, const Picks& picks, std::size_t place) {
  const Kind kind = match.program().cards[match.state().cards[card].def].targets[place].kind;
  Interpreter& interpreter = match.reader();
  const List options = options_for(interpreter, card, picks, place);
  std::vector<Target> targets;
  targets.reserve(static_cast<std::size_t>(options.count));
  for (Value at = 0; at < options.count; ++at) {
    targets.push_back(target_of(match.state(), kind, interpreter.item(options, at)));
  }
  return targets;
}

}  // namespace cardtree::rules
