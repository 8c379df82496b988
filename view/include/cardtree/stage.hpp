#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/animator.hpp"
#include "cardtree/command.hpp"
#include "cardtree/text.hpp"

namespace cardtree {

namespace view {
class Stage;
struct SpriteFrame;
}  // namespace view

/// One sprite frame, upright and whole. It is valid while its Looks live, and can key a map.
class Texture {
 public:
  /// The picture of a card or a room, a unit at rest, a battle's background, or else its icon.
  static std::optional<Texture> of(const Looks& looks, const Definition& definition);
  /// A frame of the sheet `icons`, such as "energy".
  static std::optional<Texture> icon(const Looks& looks, std::string_view name);

  [[nodiscard]] int width() const;
  [[nodiscard]] int height() const;
  /// False for pixel art, which is drawn with no filtering.
  [[nodiscard]] bool smooth() const;

  auto operator<=>(const Texture&) const = default;

  /// For the engine's own use.
  explicit Texture(const view::SpriteFrame& frame) : frame_(&frame) {}
  [[nodiscard]] const view::SpriteFrame& frame() const { return *frame_; }

 private:
  const view::SpriteFrame* frame_;
};

/// Decodes textures. It keeps the last few images, since a sheet's frames tend to be asked for
/// together. One thread at a time may use it.
class TextureDecoder {
 public:
  TextureDecoder();
  TextureDecoder(TextureDecoder&& other) noexcept;
  TextureDecoder& operator=(TextureDecoder&& other) noexcept;
  ~TextureDecoder();

  /// Rows from the top, four bytes a pixel, alpha not premultiplied. A missing or broken file gives
  /// a chequered placeholder.
  [[nodiscard]] std::vector<std::uint8_t> rgba(Texture texture);

 private:
  struct Images;
  std::unique_ptr<Images> images_;
};

/// The stage at one instant, in pixels from its top left, with the camera worked in.
struct StageDrawList {
  static constexpr int kWidth = 1280;
  static constexpr int kHeight = 720;

  struct Point {
    float x = 0;
    float y = 0;
  };

  struct Rect {
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;
  };

  /// Each from 0 to 1. Alpha is not premultiplied.
  struct Color {
    float r = 1;
    float g = 1;
    float b = 1;
    float a = 1;
  };

  /// From the back. A game's own ground marks go under `back`, and its bars and hand under `top`.
  enum class Layer : std::uint8_t { background, back, units, front, top };

  /// One whole texture, stretched over a parallelogram.
  struct Sprite {
    Texture texture;
    /// Where the texture's top left, top right, bottom right and bottom left go.
    std::array<Point, 4> corners{};
    /// Multiplies each pixel, its alpha too.
    Color tint{};
    /// Each pixel's colour is then mixed towards this, as far as its alpha says.
    Color flash{};
    Layer layer = Layer::units;
    /// It adds its light to what is behind it.
    bool additive = false;
  };

  /// Draw it over all sprites, with a dark outline.
  struct Popup {
    std::string text{};
    Point center{};
    Color color{};
    /// The height of its line.
    float size = 0;
    /// Stands before the text, `size` on each side.
    std::optional<Texture> icon{};
  };

  /// Where a unit or a tile is, for a game's own bars and hit tests.
  struct Place {
    Target target{};
    /// A unit's body at rest, or the ground of a tile.
    Rect bounds{};
    /// `bounds` with room for an intent and bars. No two units' slots overlap, nor two tiles'.
    Rect slot{};
    /// A unit's feet now, or the middle of a tile's ground.
    Point position{};
    /// Falls to 0 as a unit dies or leaves.
    float opacity = 1;
  };

  /// From the back.
  std::vector<Sprite> sprites{};
  std::vector<Popup> popups{};
  std::vector<Place> units{};
  std::vector<Place> tiles{};
  /// False once nothing but idle loops would change the picture.
  bool moving = false;
};

/// Gives the pictures and sounds of an animator's trees to a game's own renderer. The same time
/// gives the same picture, however it was reached. One thread at a time may use it.
class StagePlayer {
 public:
  struct Options {
    /// The time for idle loops, which should run on while the animator's clock stands still. Unset,
    /// it is the animator's.
    std::optional<Millis> idle_time{};
    /// No camera moves, flashes, particles or travel.
    bool reduced_motion = false;
    /// Gives the words of popups. With none they are in English.
    const Writer* writer = nullptr;
    /// The side that stands at the left.
    Side left = Side::hero;
  };

  struct Sound {
    /// WAV or Ogg Vorbis.
    std::filesystem::path file{};
    /// Factors: 1 plays it as it is.
    float volume = 1;
    float pitch = 1;
    /// From -1 at the left to 1 at the right.
    float pan = 0;
    /// For a loop, how long it takes to replace the one before it.
    Millis fade = 0;
  };

  /// The animator must outlive it.
  explicit StagePlayer(const Animator& animator);
  StagePlayer(StagePlayer&& other) noexcept;
  StagePlayer& operator=(StagePlayer&& other) noexcept;
  ~StagePlayer();

  /// At the animator's present time.
  [[nodiscard]] StageDrawList draw(const Options& options);
  /// The sounds whose time has come since the last call, but for those that a seek jumped over.
  std::vector<Sound> take_sounds();
  /// The loops that should be playing now. None is silence.
  [[nodiscard]] std::optional<Sound> music() const;
  [[nodiscard]] std::optional<Sound> ambience() const;

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace cardtree
