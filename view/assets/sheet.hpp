#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/result.hpp"
#include "cardtree/timeline.hpp"
#include "view/assets/geometry.hpp"
#include "view/assets/image.hpp"

namespace cardtree::view {

/// How long a frame with no stated time lasts.
inline constexpr Millis kDefaultFrameMs = 100;

/// One picture on a sheet.
struct SpriteFrame {
  std::string name{};
  std::shared_ptr<const Image> image{};
  /// Its top left on the image, and its upright size.
  PixelRect area{};
  /// Stored turned 90 degrees clockwise, so it covers `area.h` by `area.w` of the image.
  bool rotated = false;
  /// The kept pixels' top left on the untrimmed canvas.
  int trim_x = 0;
  int trim_y = 0;
  /// The untrimmed canvas.
  int width = 0;
  int height = 0;
  /// A fraction of the canvas.
  std::optional<Vec2> pivot{};
  /// Logical pixels for each of its own: 2 on a sheet exported at a scale of 0.5.
  float unit = 1;
  Millis ms = kDefaultFrameMs;

  /// The canvas in logical pixels.
  [[nodiscard]] Vec2 size() const {
    return Vec2{static_cast<float>(width), static_cast<float>(height)} * unit;
  }
};

/// Sprite frames in playing order. It is one cycle, unless the file gives a number of repeats.
struct Clip {
  struct Step {
    /// An index into `Sheet::frames`.
    std::size_t frame = 0;
    Millis ms = kDefaultFrameMs;
  };

  std::string name{};
  std::vector<Step> steps{};
  /// Unset if the file does not say; whoever plays it then decides.
  std::optional<bool> loop{};
  /// The times at which it hits, in rising order.
  std::vector<Millis> cues{};
  /// Root motion: how fast it moves its sprite forwards and down, in logical pixels a second.
  Vec2 motion{};

  /// When the step at this index begins. An index past the last gives the clip's length.
  [[nodiscard]] Millis start_of(std::size_t index) const;
  [[nodiscard]] Millis length() const { return start_of(steps.size()); }
  /// The index into `Sheet::frames` at a time. Unless `looping`, the last frame stays.
  [[nodiscard]] std::size_t frame_at(Millis elapsed, bool looping) const;
};

struct Sheet {
  std::string id{};
  /// In file order, then those of related files.
  std::vector<SpriteFrame> frames{};
  std::vector<Clip> clips{};
  /// Every file that it was read from, images too.
  std::vector<std::filesystem::path> files{};

  /// An exact name, else one in any letter case. Null if there is none.
  [[nodiscard]] const Clip* clip(std::string_view name) const;
  /// The same, and a frame's folder and extension may be left out.
  [[nodiscard]] const SpriteFrame* frame(std::string_view name) const;
};

/// Whether the file is JSON that lists frames, or is too broken to tell. A game may keep other JSON
/// among its assets.
bool may_be_export(const std::filesystem::path& file);
/// Reads an export of TexturePacker, Phaser 3, PixiJS, free-tex-packer or Aseprite. Decodes no
/// image. A missing image or a clip that cannot be played only adds a warning.
Result<Sheet> read_sheet(const std::filesystem::path& file, Diagnostics& warnings);

/// The frame upright and untrimmed, from the pixels of its image.
Pixels unpack(const SpriteFrame& frame, const Pixels& image);

}  // namespace cardtree::view
