#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "cardtree/looks.hpp"
#include "view/actors/actor.hpp"
#include "view/assets/assets.hpp"
#include "view/parts/pace.hpp"
#include "view/parts/read_animation.hpp"
#include "view/theme/theme.hpp"

namespace cardtree::view {

/// How a board is drawn.
enum class BoardStyle : std::uint8_t { lanes, floors, grid };
inline constexpr std::array<std::string_view, 3> kBoardStyleWords{"lanes", "floors", "grid"};

/// A definition's `look` and `animation`, with every name looked up. Any pointer may be null.
struct Appearance {
  const Actor* actor = nullptr;
  float scale = 1;
  std::optional<Color> tint{};
  std::optional<Color> aura{};
  const SpriteFrame* picture = nullptr;
  const SpriteFrame* icon = nullptr;
  const SpriteFrame* background = nullptr;
  Soundtrack soundtrack{};
  std::optional<BoardStyle> board{};
  const Animation* animation = nullptr;
  /// A unit's own animations for being hit and for dying.
  const Animation* hit = nullptr;
  const Animation* die = nullptr;
  std::map<std::string, const Animation*, std::less<>> moves{};
};

/// What `Looks` holds. It matches definitions by full id, so they may come from any Content.
class Catalog {
 public:
  /// Usable only if this reports no error.
  Catalog(Content content, std::vector<NativeEffect> natives, ValueReader& reader);
  Catalog(const Catalog&) = delete;
  Catalog& operator=(const Catalog&) = delete;

  [[nodiscard]] const Content& content() const { return content_; }
  [[nodiscard]] const Assets& assets() const { return assets_; }
  [[nodiscard]] const ExpressionCompiler& expressions() const { return expressions_; }
  [[nodiscard]] AnimationSources animation_sources() const {
    return {named_parts_, content_, assets_};
  }
  /// Unset if no pack declares one.
  [[nodiscard]] const std::optional<Pace>& pace() const { return pace_; }
  /// It is read when it is first asked for, since only what draws needs it.
  [[nodiscard]] const Theme& theme() const;
  /// What `Looks::warnings` gives.
  Diagnostics warnings;

  /// The definition as these packs have it, since a replay's may lack its looks and words. One
  /// that is not known here is its own version.
  [[nodiscard]] const Definition& own_version(const Definition& definition) const;
  /// An empty one for a definition that is not known here.
  [[nodiscard]] const Appearance& appearance(const Definition& definition) const;
  /// Overrides an appearance with the `look` and `animation` keys of a JSON object.
  void amend(Appearance& appearance, const Json& body, ValueReader& reader) const;
  /// The actor for a unit that has none: a painted hero or creature.
  [[nodiscard]] const Actor& placeholder(Side side) const;

  [[nodiscard]] const std::deque<Actor>& actors() const { return actors_; }
  /// Reuses the body sizes that a catalog of the same art has measured.
  void share_bodies_with(const Catalog& earlier);
  [[nodiscard]] std::vector<const Animation*> animations() const;

  /// The action's default animation. Null if it has none.
  [[nodiscard]] const Animation* animation_of(const Definition& action) const;
  /// std's default for the action, whatever later packs say. Null if it has none.
  [[nodiscard]] const Animation* std_animation_of(const Definition& action) const;

 private:
  template <typename T>
  using ById = std::map<std::string, T, std::less<>>;

  void read_animations(ValueReader& reader);
  void read_action_animations(ValueReader& reader);
  void read_actors(ValueReader& reader);
  void read_appearances(ValueReader& reader);
  [[nodiscard]] Appearance appearance_by_id(const Definition& definition) const;
  Actor& add_actor(std::string name, const Sheet& sheet);

  const Animation* require_animation(const Json& id, ValueReader& reader) const;
  const Actor* require_actor(const Json& id, ValueReader& reader) const;
  const SpriteFrame* require_frame(const Json& name, std::string_view sheet,
                                   ValueReader& reader) const;
  [[nodiscard]] const Actor* actor_of_sheet(const Sheet* sheet) const;

  Content content_;
  Assets assets_;
  ExpressionCompiler expressions_;
  std::optional<Pace> pace_;
  std::span<const Part> named_parts_;
  ById<Animation> animations_;
  ById<const Animation*> action_animations_;
  ById<const Animation*> std_action_animations_;
  ById<StateMachine> machines_;
  /// The two placeholders, then one for each sheet, then those that are declared.
  std::deque<Actor> actors_;
  ById<const Actor*> declared_actors_;
  /// The first actor of each sheet.
  std::map<const Sheet*, const Actor*> sheet_actors_;
  std::map<Section, ById<Appearance>> appearances_;
  mutable std::once_flag theme_read_;
  mutable std::unique_ptr<const Theme> theme_;
};

/// `Looks::load` for content that differs from that of `earlier` only in its animations. It is
/// quick enough to follow a drag, since no actor's image is decoded again.
Result<Looks> load_retimed_looks(const Content& content, const Looks& earlier);

}  // namespace cardtree::view
