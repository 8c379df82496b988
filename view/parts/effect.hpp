#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>

#include "cardtree/json.hpp"
#include "view/assets/sheet.hpp"
#include "view/assets/value_reader.hpp"
#include "view/parts/easing.hpp"

namespace cardtree::view {

/// A frame, or a clip whose first frame that is.
struct Picture {
  const SpriteFrame* frame = nullptr;
  const Sheet* sheet = nullptr;
  const Clip* clip = nullptr;

  [[nodiscard]] const SpriteFrame* frame_at(Millis elapsed, bool looping) const {
    return clip == nullptr ? frame : &sheet->frames[clip->frame_at(elapsed, looping)];
  }
};

/// Whom something shows on.
enum class Whom : std::uint8_t { source, target, allies, enemies, everyone };
inline constexpr std::array<std::string_view, 5> kWhomWords{"source", "target", "allies", "enemies",
                                                            "everyone"};

/// A point on a unit.
struct Spot {
  enum class Place : std::uint8_t { body, feet, head };
  Place place = Place::body;
  Vec2 offset{};
};
inline constexpr std::array<std::string_view, 3> kPlaceWords{"body", "feet", "head"};
inline constexpr std::array<std::string_view, 3> kGoalWords{"target", "home", "centre"};

/// Something that a part or a state draws or sounds. docs/animation.md gives each key's meaning.
struct Effect {
  struct Move {
    enum class Goal : std::uint8_t { target, home, centre };
    std::optional<Goal> to{};
    Vec2 by{};
    float arc = 0;
  };
  struct Scale {
    Vec2 to{1, 1};
  };
  struct Turn {
    float to = 0;
  };
  struct Fade {
    float to = 1;
  };
  struct Flash {
    Color color{};
  };
  struct Overlay {
    Picture picture{};
    /// Its longer side.
    float size = 0;
    float grow = 1;
    float turn = 0;
    float spin = 0;
    Color color{};
    Spot spot{};
  };
  struct Projectile {
    Picture picture{};
    float size = 0;
    float arc = 0;
    float spin = 0;
    Color color{};
    bool trail = false;
  };
  struct Particles {
    Picture picture{};
    int count = 0;
    float size = 0;
    float speed = 0;
    float angle = 0;
    float spread = 0;
    float gravity = 0;
    float radius = 0;
    float spin = 0;
    Color color{};
    Spot spot{};
  };
  struct Float {
    /// A string, or strings by language.
    Json text{};
    std::string number{};
    Color color{};
    float size = 0;
  };
  struct Badge {
    float size = 0;
  };
  struct Shake {
    float strength = 0;
  };
  struct Sound {
    /// Empty if it is missing.
    std::filesystem::path file{};
    float volume = 1;
    float pitch = 1;
  };
  using Form = std::variant<Move, Scale, Turn, Fade, Flash, Overlay, Projectile, Particles, Float,
                            Badge, Shake, Sound>;
  enum class Moment : std::uint8_t { time, cue, show };

  Form form;
  Moment moment = Moment::time;
  Millis at = 0;
  /// Unset, it lasts the rest of its part; a projectile, until the next cue.
  std::optional<Millis> ms{};
  Ease curve = Ease::linear;
  std::optional<Whom> on{};

  template <typename Kind>
  [[nodiscard]] const Kind* as() const {
    return std::get_if<Kind>(&form);
  }
  /// Whether it changes a unit's pose until its action ends.
  [[nodiscard]] bool is_tween() const {
    return as<Move>() || as<Scale>() || as<Turn>() || as<Fade>();
  }
};

}  // namespace cardtree::view
