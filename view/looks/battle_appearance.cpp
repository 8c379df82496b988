#include "view/looks/battle_appearance.hpp"

#include <algorithm>
#include <array>

#include "view/assets/placeholders.hpp"

namespace cardtree::view {
namespace {

/// Placeholders are painted pale, and told apart by a colour that follows from the id.
Color placeholder_tint(Side kind, std::string_view id) {
  static constexpr std::array<Color, 3> kHeroes{
      {{0.62F, 0.8F, 1}, {1, 0.86F, 0.55F}, {0.62F, 0.95F, 0.85F}}};
  static constexpr std::array<Color, 5> kCreatures{{{0.95F, 0.52F, 0.45F},
                                                    {0.62F, 0.82F, 0.42F},
                                                    {0.76F, 0.58F, 0.95F},
                                                    {0.98F, 0.7F, 0.36F},
                                                    {0.45F, 0.8F, 0.8F}}};
  std::uint32_t sum = 0;
  for (const char letter : id) {
    sum = sum * 31 + static_cast<unsigned char>(letter);
  }
  return kind == Side::hero ? kHeroes.at(sum % kHeroes.size())
                            : kCreatures.at(sum % kCreatures.size());
}

Appearance own_appearance(const Catalog& catalog, const Definition* battle, const Json& overrides) {
  Appearance appearance = battle != nullptr ? catalog.appearance(*battle) : Appearance{};
  Diagnostics reported_on_loading;
  ValueReader reader{reported_on_loading};
  catalog.amend(appearance, overrides, reader);
  return appearance;
}

Json written_side(const Catalog& catalog, const Definition* battle, const Json& overrides,
                  std::string_view side) {
  if (overrides.find(side) != nullptr || battle == nullptr) {
    return overrides[side];
  }
  return catalog.own_version(*battle).body[side];
}

}  // namespace

Sprite UnitAppearance::sprite(const SpriteFrame& frame) const {
  Sprite drawn = actor->sprite(frame);
  drawn.scale = drawn.scale * scale;
  drawn.tint = drawn.tint * tint.value_or(Color{});
  return drawn;
}

UnitAppearance unit_appearance(const Catalog& catalog, Side side, const Definition* definition,
                               const Json& written) {
  UnitAppearance appearance{definition != nullptr ? catalog.appearance(*definition) : Appearance{}};
  Diagnostics reported_on_loading;
  ValueReader reader{reported_on_loading};
  catalog.amend(appearance, written, reader);
  if (appearance.actor == nullptr) {
    if (definition != nullptr) {
      side = definition->section == Section::heroes ? Side::hero : Side::enemy;
    }
    appearance.actor = &catalog.placeholder(side);
    if (!appearance.tint) {
      appearance.tint = placeholder_tint(side, definition != nullptr ? definition->id : "");
    }
  }
  return appearance;
}

const SpriteFrame& battle_background(const Catalog& catalog, const Definition* battle,
                                     const Json& overrides) {
  const Appearance appearance = own_appearance(catalog, battle, overrides);
  if (appearance.background != nullptr) {
    return *appearance.background;
  }
  const auto common = catalog.assets().picture("background", nullptr, {"backgrounds"});
  return common ? *common->frame : painted_background();
}

Scenery run_scenery(const Catalog& catalog, const Definition& run, const Snapshot& snapshot) {
  const std::vector<Json>& acts = catalog.own_version(run).body["acts"].items();
  const auto number = snapshot.variables.find("act");
  const int index = number == snapshot.variables.end() ? 0 : number->second - 1;
  const Json none;
  const Json& act = index >= 0 && index < std::ssize(acts) ? acts[index] : none;

  Scenery scenery{&battle_background(catalog, &run, act),
                  Soundtrack{Loop{}, Loop{}}
                      .with(catalog.assets().soundtrack_for(SoundtrackUse::battle))
                      .with(own_appearance(catalog, &run, act).soundtrack)};
  for (const Definition* scene : {snapshot.room, snapshot.battle}) {
    if (scene != nullptr) {
      const Appearance& own = catalog.appearance(*scene);
      scenery = {own.background != nullptr ? own.background : scenery.background,
                 scenery.soundtrack.with(own.soundtrack)};
    }
  }
  return scenery;
}

BattleAppearance::BattleAppearance(const Catalog& catalog, const Definition* battle,
                                   const Json& overrides)
    : catalog_(&catalog),
      background_(&battle_background(catalog, battle, overrides)),
      soundtrack_(catalog.assets()
                      .soundtrack_for(SoundtrackUse::battle)
                      .with(own_appearance(catalog, battle, overrides).soundtrack)),
      written_heroes_(written_side(catalog, battle, overrides, "heroes")),
      written_enemies_(written_side(catalog, battle, overrides, "enemies")),
      placeholder_(unit_appearance(catalog, Side::enemy, nullptr, Json{})),
      own_board_style_(
          own_appearance(catalog, battle, overrides).board.value_or(BoardStyle::lanes)),
      board_style_(own_board_style_) {}

BattleAppearance BattleAppearance::for_next(const Definition* battle) const {
  BattleAppearance next = *this;
  next.written_enemies_ = written_side(*catalog_, battle, Json{}, "enemies");
  next.units_.clear();
  next.board_style_ = own_appearance(*catalog_, battle, Json{}).board.value_or(own_board_style_);
  return next;
}

void BattleAppearance::use_rules(const Encounter& encounter, const Definition* battle) {
  const Board& board = encounter.board(battle);
  board_ = board.tiles.empty() ? nullptr : &board;
  seats_.clear();
  for (int seat = 0; seat < encounter.seats(); ++seat) {
    seats_.push_back(encounter.seat(seat));
  }
  is_duel_ = std::ranges::count(seats_, Side::enemy, &UnitId::side) > 0;
}

bool BattleAppearance::lies_when_dead(UnitId id, const Snapshot::Unit& unit) const {
  if (unit.variable("revives_in") > 0 || unit.variable("lingers") != 0 ||
      std::ranges::count(seats_, id) > 0) {
    return true;
  }
  return id.side == Side::hero && !is_duel_ && (board_ == nullptr || unit.variable("tile") == 0);
}

void BattleAppearance::add_units(const Snapshot& snapshot) {
  for (const Side side : {Side::hero, Side::enemy}) {
    const auto& units = side == Side::hero ? snapshot.heroes : snapshot.enemies;
    const auto& written = (side == Side::hero ? written_heroes_ : written_enemies_).items();
    for (std::size_t index = 0; index < units.size(); ++index) {
      const UnitId id{side, static_cast<std::uint16_t>(index)};
      if (!units_.contains(id)) {
        units_.emplace(id, unit_appearance(*catalog_, side, units[index].definition,
                                           index < written.size() ? written[index] : Json{}));
      }
    }
  }
}

const UnitAppearance& BattleAppearance::of(UnitId unit) const {
  const auto found = units_.find(unit);
  return found == units_.end() ? placeholder_ : found->second;
}

}  // namespace cardtree::view
