#include "view/ui/hud/plays.hpp"

#include <algorithm>
#include <variant>

#include "view/looks/art.hpp"

namespace cardtree::gui {
namespace {

/// A refusal names the targets that would do, if they are no more than this.
constexpr std::size_t kMostTargetsNamed = 3;

std::string tile_name(const Writer& writer, const Board& board, TileId id) {
  const Board::Tile* tile = board.find(id);
  const bool is_named = tile != nullptr && !tile->name.is_null();
  if (is_named && std::ranges::count(board.tiles, tile->name, &Board::Tile::name) == 1) {
    return writer.phrase(tile->name);
  }
  return writer.ui(is_named ? "ui.tile.named_place" : "ui.tile.place",
                   {{"name", is_named ? writer.phrase(tile->name) : ""},
                    {"row", std::to_string(id.row)},
                    {"column", std::to_string(id.column)}});
}

}  // namespace

Command play_command(const Battle& battle, const Snapshot& snapshot, CardId card,
                     std::span<const Target> targets) {
  const Snapshot::Card& copy = *snapshot.card(card);
  Command play{.kind = Command::Kind::play,
               .hero = battle.commander(copy.owner).value_or(0),
               .card = copy.definition->id,
               .copy = card};
  for (const Target& target : targets) {
    play.add_target(target);
  }
  return play;
}

Command with_any_targets(const Battle& battle, Command play) {
  for (auto options = battle.next_targets(play); !options.empty();
       options = battle.next_targets(play)) {
    play.add_target(options.front());
  }
  return play;
}

std::string target_name(const Writer& writer, const Battle& battle, const Snapshot& shown,
                        const Target& target) {
  if (const UnitId* unit = std::get_if<UnitId>(&target)) {
    return writer.name(shown, *unit);
  }
  if (const CardId* card = std::get_if<CardId>(&target)) {
    return shown.card(*card) != nullptr ? writer.name(*shown.card(*card)) : "";
  }
  return tile_name(writer, battle.encounter().board(shown.battle), std::get<TileId>(target));
}

std::string cost_name(const Writer& writer, const rules::PlayTerms::Cost& cost) {
  if (cost.definition != nullptr) {
    return writer.name(*cost.definition);
  }
  return cost.variable == "hp" || cost.variable == "block" ? writer.ui("ui.cost." + cost.variable)
                                                           : cost.variable;
}

std::string obstacle_text(const FaceMaker& faces, const Battle& battle, const Snapshot& shown,
                          CardId card) {
  const Writer& writer = faces.writer;
  const CardFace face = faces.of(*shown.card(card));
  const rules::PlayTerms terms = rules::terms_of(battle, card);
  const auto lacks = [&](const std::string& resource) {
    return writer.ui("ui.refused.cost", {{"card", face.name}, {"resource", resource}});
  };
  switch (terms.obstacle) {
    case rules::Obstacle::none:
      return "";
    case rules::Obstacle::too_costly: {
      const std::string& energy = view::theme_of(faces.looks).roles.energy;
      const Definition* paid =
          face.resource != nullptr ? face.resource : faces.content.find(Section::variables, energy);
      return lacks(paid != nullptr ? writer.name(*paid) : energy);
    }
    case rules::Obstacle::unpaid_cost:
      return lacks(cost_name(
          writer, *std::ranges::find(terms.costs, false, &rules::PlayTerms::Cost::can_pay)));
    case rules::Obstacle::cooling_down:
      return writer.ui("ui.refused.cooling",
                       {{"card", face.name}, {"n", std::to_string(terms.wait)}});
    case rules::Obstacle::used_up:
      return writer.ui("ui.refused.used_up", {{"card", face.name}});
    case rules::Obstacle::no_user:
      return writer.ui("ui.refused.no_user", {{"card", face.name}});
    case rules::Obstacle::no_target:
      return writer.ui("ui.refused.no_target", {{"card", face.name}});
    case rules::Obstacle::forbidden:
      break;
  }
  return writer.ui("ui.refused.now", {{"card", face.name}});
}

std::string wrong_target_text(const Writer& writer, const Battle& battle, const Snapshot& shown,
                              const Command& play, const Target& target) {
  const std::string card = writer.name(*shown.card(*play.copy));
  if (const TileId* id = std::get_if<TileId>(&target)) {
    const Board::Tile* tile = battle.encounter().board(shown.battle).find(*id);
    const bool is_own =
        tile != nullptr && tile->side.value_or(battle.encounter().seat(play.hero).side) ==
                               battle.encounter().seat(play.hero).side;
    return writer.ui(
        is_own && room_taken(shown, *id) >= tile->capacity ? "ui.refused.full" : "ui.refused.tile",
        {{"card", card}});
  }
  const std::vector<Target> options = battle.next_targets(play);
  std::string names;
  for (const Target& option : options) {
    names += (names.empty() ? "" : ", ") + target_name(writer, battle, shown, option);
  }
  const bool lists = !options.empty() && options.size() <= kMostTargetsNamed;
  return writer.ui(
      lists ? "ui.refused.aim_only" : "ui.refused.aim",
      {{"card", card}, {"target", target_name(writer, battle, shown, target)}, {"options", names}});
}

int room_taken(const Snapshot& shown, TileId tile) {
  int taken = 0;
  for (const auto* row : {&shown.hero_row, &shown.enemy_row}) {
    for (const UnitId id : *row) {
      const Snapshot::Unit& unit = *shown.unit(id);
      if (!unit.dead && !unit.gone && unit.variable("tile") == tile_number(tile)) {
        taken += unit.definition != nullptr
                     ? static_cast<int>(unit.definition->body["size"].integer().value_or(1))
                     : 1;
      }
    }
  }
  return taken;
}

}  // namespace cardtree::gui
