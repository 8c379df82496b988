#include "view/stage/announcements.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <vector>

#include "view/animation/tree_facts.hpp"

namespace cardtree::view {
namespace {

constexpr Millis kAnnouncementFadeMs = 160;

/// The side whose turn the node begins, if any.
std::optional<Side> side_to_move(const ActionTree& tree, NodeIndex index) {
  const Node& node = tree.nodes[index];
  if (is_action(node, "hero_turn") || is_action(node, "enemy_phase")) {
    return is_action(node, "hero_turn") ? Side::hero : Side::enemy;
  }
  if (is_action(node, "open_side")) {
    const auto names_enemy = [](const Datum& datum) {
      return datum.value == Datum::Value{std::string_view{"enemy"}};
    };
    return std::ranges::any_of(tree.data_of(index), names_enemy) ? Side::enemy : Side::hero;
  }
  if (is_action(node, "give_turn") && !tree.targets(index).empty()) {
    return tree.targets(index).front().side;
  }
  return std::nullopt;
}

void add_banner(Scene& scene, NodeIndex node, Side side) {
  const Timeline::Node& times = scene.queued->timeline.nodes[node];
  const Node& action = scene.queued->tree.nodes[node];
  // The standard round's banners end with their actions. A seat's turn may take no time to begin.
  const bool is_standard = is_action(action, "hero_turn") || is_action(action, "enemy_phase");
  const bool repeats = !is_standard && !scene.banners.empty() &&
                       scene.banners.back().side == side &&
                       times.start < scene.banners.back().start + kBannerMs;
  if (!repeats) {
    scene.banners.push_back({times.start,
                             is_standard ? std::min(times.end - times.start, kBannerMs) : kBannerMs,
                             side});
  }
}

/// Cards that are played, and those that show their faces by a rule of their own, as a trap does.
void add_played_cards(Scene& scene) {
  const QueuedTree& queued = *scene.queued;
  std::set<CardId> announced;
  for (NodeIndex index = 0; index < queued.tree.nodes.size(); ++index) {
    const Node& node = queued.tree.nodes[index];
    const Snapshot::Card* before = node.card ? queued.before->card(*node.card) : nullptr;
    const Snapshot::Card* after = node.card ? queued.after.card(*node.card) : nullptr;
    if (after == nullptr) {
      continue;
    }
    const bool springs =
        is_action(node, "trigger") && before != nullptr && before->definition != after->definition;
    if ((springs || is_action(node, "play_card")) && announced.insert(*node.card).second) {
      scene.played_cards.push_back(
          {queued.timeline.nodes[index].start, kPlayedCardMs, after->owner.side, *node.card});
    }
  }
}

/// The one that began last, unless it is over. Null if there is none.
const Scene::Announcement* running(const std::vector<Scene::Announcement>& all, Millis time) {
  const Scene::Announcement* latest = nullptr;
  for (const Scene::Announcement& each : all) {
    latest =
        each.start <= time && (latest == nullptr || each.start >= latest->start) ? &each : latest;
  }
  return latest != nullptr && time < latest->start + latest->ms ? latest : nullptr;
}

float strength_of(const Scene::Announcement& announcement, Millis time) {
  return progress_of(
      std::min(time - announcement.start, announcement.start + announcement.ms - time),
      kAnnouncementFadeMs);
}

}  // namespace

void add_announcements(Scene& scene, const BattleAppearance& appearances) {
  const ActionTree& tree = scene.queued->tree;
  for (NodeIndex node = 0; node < tree.nodes.size(); ++node) {
    if (const std::optional<Side> side = side_to_move(tree, node)) {
      add_banner(scene, node, *side);
    }
  }
  if (appearances.is_duel()) {
    add_played_cards(scene);
  }
}

void draw_announcements(const ActiveScene& active, DrawList& list) {
  if (const Scene::Announcement* banner = running(active.scene->banners, active.time)) {
    list.banner = Banner{banner->side, strength_of(*banner, active.time)};
  }
  if (const Scene::Announcement* played = running(active.scene->played_cards, active.time)) {
    list.played = PlayedCard{played->card, played->side, strength_of(*played, active.time)};
  }
}

}  // namespace cardtree::view
