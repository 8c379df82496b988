#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "core/battle/counters.hpp"
#include "view/ui/hud/faces.hpp"
#include "view/ui/hud/plays.hpp"
#include "view/ui/hud/scene.hpp"

namespace cardtree::gui {

/// Caches the HUD's texts and live numbers, which are too slow to work out for every frame. Fixed
/// texts are kept for good. Answers from the rules are kept until another tree starts or the last
/// one ends.
class HudCache {
 public:
  /// A loss of HP, which stays on the health bar for a moment.
  struct HpLoss {
    UnitId unit{};
    Millis at = 0;
    int from = 0;
  };

  /// The name of a move, which stands over its unit while it is made.
  struct MoveLabel {
    UnitId unit{};
    Millis start = 0;
    Millis end = 0;
    std::string name{};
  };

  /// The damage that is coming at a hero, for a badge and in a sentence.
  struct Threat {
    std::string amount{};
    std::string text{};
    /// Block stops all of it, or it would fell the hero.
    bool is_blocked = false;
    bool is_lethal = false;
  };

  /// A zone that is shown as a pile, and a variable that is shown as a resource. Each style's icon
  /// has been looked up, and may be null.
  struct Pile {
    const Definition* zone = nullptr;
    view::PileStyle style{};
  };
  struct Resource {
    const Definition* variable = nullptr;
    view::ResourceStyle style{};
  };

  explicit HudCache(Writer writer) : writer_(std::move(writer)) {}

  /// Call once a frame, before anything below.
  void follow(const Scene& scene);

  [[nodiscard]] const Writer& writer() const { return writer_; }
  [[nodiscard]] FaceMaker faces(const Scene& scene) const;
  /// The text `ui.<group>.<name>`.
  const std::string& ui(std::string_view group, std::string_view name);
  /// The name with a capital, for a heading.
  const std::string& name(const Definition& definition);
  /// `Writer::describe`, cached.
  const Text& describe(const Definition& definition);
  const Text& describe(const Snapshot::Status& status);
  /// The face of a copy before any modifier. Copies that are alike are written once.
  const CardFace& printed(const Scene& scene, const Snapshot::Card& card);

  /// The face with the numbers that the card would use on these targets.
  const CardFace& face(const Scene& scene, CardId card, std::vector<Target> targets = {});
  /// Whether the card can be played once the current tree has ended.
  bool playable(const Scene& scene, CardId card);
  const rules::PlayTerms& terms(const Scene& scene, CardId card);
  const Intent& intent(const Scene& scene, UnitId unit);
  /// Null if no damage is coming, and while a turn is ending.
  const Threat* threat(const Scene& scene, UnitId hero);
  /// For a relic with a rule that fires every nth time.
  std::optional<rules::Counter> counter(const Scene& scene, CardId card);

  /// The battle's name, and "Turn 3".
  [[nodiscard]] const std::string& title() const { return title_; }
  [[nodiscard]] const std::string& turn() const { return turn_; }
  /// Where the run stands once the current tree has ended. None outside a run.
  [[nodiscard]] const std::optional<RunStatus>& run() const { return run_; }
  /// The current tree's losses of HP, on the animator's clock.

  [[nodiscard]] const std::vector<HpLoss>& hp_losses() const { return hp_losses_; }
  [[nodiscard]] const std::vector<MoveLabel>& move_labels() const { return move_labels_; }
  [[nodiscard]] const std::vector<Pile>& piles() const { return piles_; }
  [[nodiscard]] const std::vector<Resource>& resources() const { return resources_; }
  [[nodiscard]] std::vector<Badge> badges(const Scene& scene, const Snapshot::Unit& unit) const {
    return badges_of(scene.animator.looks(), badge_variables_, unit.definition, unit.variables);
  }
  /// The variable that is marked `turn_order`; may be null.
  [[nodiscard]] const Definition* turn_order() const { return turn_order_; }

 private:
  /// A face, with all that it was written from.
  struct Written {
    Snapshot::Card copy{};
    std::vector<std::tuple<const Json*, int, int, int, bool>> numbers{};
    CardFace face{};
    /// It has been compared with the battle since the caches were last emptied.
    bool checked = false;
  };

  void read_encounter(const Scene& scene);
  void read_tree(const Scene& scene);

  Writer writer_;
  /// The cached answers hold while these stay the same: the animator, its tree and when that ends,
  /// whether it is busy, and the turn shown.
  std::tuple<const Animator*, std::size_t, Millis, bool, int> key_;
  std::map<std::string, std::string, std::less<>> ui_;
  std::map<const Definition*, std::string> names_;
  /// By definition, and a status's stacks.
  std::map<std::pair<const Definition*, std::optional<int>>, Text> descriptions_;
  /// Each copy is stored with its zone cleared, so that moving it does not miss the cache.
  std::multimap<const Definition*, std::pair<Snapshot::Card, CardFace>> printed_;
  std::map<std::tuple<CardId, std::vector<Target>, int>, Written> faces_;
  std::map<CardId, bool> playable_;
  std::map<CardId, rules::PlayTerms> terms_;
  std::map<std::tuple<UnitId, bool>, Intent> intents_;
  /// When each unit's last new intent of the current tree is shown.
  std::map<UnitId, Millis> planned_at_;
  std::optional<std::map<UnitId, Threat>> threats_;
  std::map<CardId, std::optional<rules::Counter>> counters_;
  /// Whom the current tree's plays are aimed at.
  std::map<CardId, UnitId> played_at_;
  std::vector<MoveLabel> move_labels_;
  /// The current tree gives somebody the turn.
  bool passes_turn_ = false;
  std::vector<const Definition*> badge_variables_;
  const Definition* turn_order_ = nullptr;
  std::vector<HpLoss> hp_losses_;
  std::vector<Pile> piles_;
  std::vector<Resource> resources_;
  std::optional<RunStatus> run_;
  std::string title_;
  std::string turn_;
};

}  // namespace cardtree::gui
