#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/animator.hpp"
#include "tests/support/loading.hpp"
#include "tests/support/process.hpp"
#include "view/stage/stage.hpp"

namespace cardtree::test {

inline constexpr UnitId kHero{Side::hero, 0};
inline constexpr UnitId kEnemy{Side::enemy, 0};

std::filesystem::path example_pack(std::string_view name);
/// Writes a pack with these top-level keys, given without braces, and loads it.
Content load_pack(const ScratchFolder& folder, std::string_view sections);
Content load_pack(std::string_view sections);
/// The same with this JSON as the pack's `pace`, or with no pace if it is empty.
Content load_paced_pack(std::string_view pace, std::string_view sections);

/// The sections for a battle named `duel`: a hero with five of the card `test`, which has these
/// effects and the animation `test`, against dummies with 30 HP.
std::string duel_sections(std::string_view effects, std::string_view animation, int dummies = 1);

/// A battle with its animator and stage, skipped to the end of its opening.
struct Viewer {
  explicit Viewer(const Content& content, std::string_view battle_id = "duel",
                  std::uint64_t seed = 0);

  /// Gives the commands and queues their trees. The clock stays where it is.
  void play(std::string_view commands);

  // These refer to the last tree.
  [[nodiscard]] const ActionTree& tree() const { return animator.tree(animator.tree_count() - 1); }
  [[nodiscard]] const Timeline& timeline() const {
    return animator.timeline(animator.tree_count() - 1);
  }
  [[nodiscard]] std::vector<NodeIndex> nodes(std::string_view action) const;
  /// "420-970" for each node of the action.
  [[nodiscard]] std::vector<std::string> spans(std::string_view action) const;
  /// "strike 300-500" for each part of the action's first node.
  [[nodiscard]] std::vector<std::string> parts(std::string_view action) const;
  void seek(Millis time) { animator.seek(animator.tree_count() - 1, time); }
  view::DrawList draw_at(Millis time, const view::StageOptions& options = {});
  view::ActorReport actor_at(Millis time, UnitId unit);

  Opening opening;
  Battle& battle = opening.battle;
  Animator animator;
  view::Stage stage{animator};
};

/// A duel in which the hero has just played a card whose animation has these parts.
struct PartViewer : Viewer {
  /// `parts` and the card's `effects` are JSON lists without brackets. `more` adds sections.
  explicit PartViewer(const std::string& parts, std::string_view effects = "",
                      const std::string& more = "");
};

std::vector<view::Sprite> sprites_named(const view::DrawList& list, std::string_view name);
/// The hero's sprite while it shows its idle clip.
view::Sprite hero_sprite(const view::DrawList& list);

}  // namespace cardtree::test
