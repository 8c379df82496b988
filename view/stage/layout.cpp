#include "view/stage/layout.hpp"

#include <algorithm>
#include <span>

namespace cardtree::view {
namespace {

constexpr float kStageMargin = 24;
constexpr float kGapBetweenSides = 110;
constexpr float kRoomForBoth = kStageWidth - 2 * kStageMargin - kGapBetweenSides;
/// The space that the HUD needs: for the top bar, above and below a body, and for a unit's bars.
constexpr float kTopBarHeight = 52;
constexpr float kHeadroom = 50;
constexpr float kFootroom = 64;
constexpr float kLeastSlotWidth = 150;
constexpr float kSlotPadding = 12;
constexpr std::size_t kLongestRowWithDead = 4;
constexpr float kLeastScaleInOneTier = 0.55F;
constexpr std::size_t kMostTiers = 4;

struct RowEntry {
  UnitId unit{};
  /// Below 1 for a giant who would not fit under the top bar.
  float scale = 1;
  Vec2 body{};
  float width = 0;
};

std::vector<RowEntry> row_of(const std::vector<UnitId>& row, const Snapshot& snapshot,
                             const BattleAppearance& appearances) {
  const auto present = static_cast<std::size_t>(std::ranges::count_if(row, [&](UnitId unit) {
    return snapshot.unit(unit) != nullptr && !snapshot.unit(unit)->gone;
  }));
  std::vector<RowEntry> entries;
  for (const UnitId id : row) {
    const Snapshot::Unit* unit = snapshot.unit(id);
    if (unit == nullptr || unit->gone) {
      continue;
    }
    const bool keeps_place = appearances.is_duel() ? appearances.lies_when_dead(id, *unit)
                                                   : present <= kLongestRowWithDead;
    if (unit->dead && !keeps_place && unit->variable("revives_in") == 0) {
      continue;
    }
    const Vec2 body = appearances.of(id).body();
    const float scale = std::min(1.0F, (kGroundLine - kTopBarHeight - kHeadroom) / body.y);
    entries.push_back(
        {id, scale, body * scale, std::max(body.x * scale + kSlotPadding, kLeastSlotWidth)});
  }
  return entries;
}

float width_of(std::span<const RowEntry> entries) {
  float width = 0;
  for (const RowEntry& entry : entries) {
    width += entry.width;
  }
  return width;
}

/// A row, split into tiers that stand one above another and scaled to fit its width.
struct Tiers {
  std::vector<std::span<const RowEntry>> tiers{};
  float scale = 1;
  /// From one tier's ground to the next.
  float rise = 0;
};

Tiers fold(std::span<const RowEntry> row, std::size_t count, float room) {
  Tiers folded{.rise = (kGroundLine - kTopBarHeight) / static_cast<float>(count)};
  const std::size_t each = (row.size() + count - 1) / count;
  for (std::size_t first = 0; first < row.size(); first += each) {
    folded.tiers.push_back(row.subspan(first, std::min(each, row.size() - first)));
    folded.scale = std::min(folded.scale, room / width_of(folded.tiers.back()));
  }
  if (count > 1) {
    for (const RowEntry& entry : row) {
      folded.scale = std::min(folded.scale, folded.rise / (entry.body.y + kHeadroom + kFootroom));
    }
  }
  return folded;
}

Tiers best_fold(std::span<const RowEntry> row, float room) {
  Tiers best = fold(row, 1, room);
  for (std::size_t count = 2; count <= kMostTiers && best.scale < kLeastScaleInOneTier; ++count) {
    if (Tiers other = fold(row, count, room); other.scale > best.scale) {
      best = std::move(other);
    }
  }
  return best;
}

void place_side(std::span<const RowEntry> row, Side side, float room,
                std::vector<Placement>& placed) {
  const Tiers folded = best_fold(row, room);
  const float scale = folded.scale;
  float ground = kGroundLine;
  for (const auto& tier : folded.tiers) {
    // Measured from the side's own edge of the stage. Spare room goes mostly behind the row.
    const float spare = std::max(0.0F, room - width_of(tier) * scale);
    const float padding = std::min(30.0F, spare / static_cast<float>(tier.size() + 1));
    float edge =
        kStageMargin + room - (spare - padding * static_cast<float>(tier.size() - 1)) * 0.42F;
    for (const RowEntry& entry : tier) {
      const float width = entry.width * scale;
      const float x = side == Side::hero ? edge - width / 2 : kStageWidth - edge + width / 2;
      const Vec2 body = entry.body * scale;
      placed.push_back({.unit = entry.unit,
                        .home = {x, ground},
                        .bounds = {x - body.x / 2, ground - body.y, body.x, body.y},
                        .slot = {x - width / 2, ground - body.y - kHeadroom * scale, width,
                                 body.y + (kHeadroom + kFootroom) * scale},
                        .scale = scale * entry.scale,
                        .position = {x, ground},
                        .mark_scale = folded.tiers.size() > 1 ? std::min(0.99F, scale) : 1});
      edge -= width + padding;
    }
    ground -= folded.rise;
  }
}

/// Each side gets half of the width. One that needs more may use what the other leaves.
float room_for_heroes(float heroes, float enemies) {
  constexpr float kHalf = kRoomForBoth / 2;
  if (heroes + enemies <= kRoomForBoth) {
    return std::clamp(kHalf, heroes, std::max(heroes, kRoomForBoth - enemies));
  }
  const float share = kRoomForBoth * heroes / (heroes + enemies);
  constexpr float kLeast = kRoomForBoth / 5;
  return std::clamp(share, std::min(heroes, kLeast), kRoomForBoth - std::min(enemies, kLeast));
}

}  // namespace

std::vector<Placement> lay_out(const Snapshot& snapshot, const BattleAppearance& appearances) {
  const std::vector<RowEntry> heroes = row_of(snapshot.hero_row, snapshot, appearances);
  const std::vector<RowEntry> enemies = row_of(snapshot.enemy_row, snapshot, appearances);
  const float room = room_for_heroes(width_of(heroes), width_of(enemies));
  std::vector<Placement> placed;
  place_side(heroes, Side::hero, room, placed);
  place_side(enemies, Side::enemy, kRoomForBoth - room, placed);
  return placed;
}

}  // namespace cardtree::view
