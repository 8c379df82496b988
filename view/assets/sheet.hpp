#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/result.hpp"
#include "cardtree/timeline.hpp"
#include "view/assets/geometry.hpp"
#include "view/assets/image.hpp"

namespace cardtree {
class PackFolders;
}  // namespace cardtree

namespace cardtree::view {

/// How long a frame with no stated time lasts.
inline constexpr Millis kDefaultFrameMs = 100;

/// How a layer's colours mix with those under it, by Aseprite's names.
enum class LayerBlend : std::uint8_t {
  normal,
  multiply,
  screen,
  overlay,
  darken,
  lighten,
  difference,
  addition,
  subtract
};
inline constexpr std::array<std::string_view, 9> kLayerBlendNames{
    "normal",  "multiply",   "screen",   "overlay", "darken",
    "lighten", "difference", "addition", "subtract"};

/// One picture on a sheet.
struct SpriteFrame {
  struct Layer {
    PixelRect area{};
    int trim_x = 0;
    int trim_y = 0;
    LayerBlend blend = LayerBlend::normal;
  };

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
  /// If it was packed as a polygon, the triangles on the image that are its own. The rest of `area`
  /// may hold other frames.
  std::vector<std::array<Vec2, 3>> triangles{};
  /// If there are any, it is these parts of the image, from the bottom up, in place of `area`.
  std::vector<Layer> layers{};
  /// Which of the sprite's own frames it shows, as an Aseprite export counts them.
  std::int64_t number = 0;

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

/// A named rectangle that an artist drew on a sprite in Aseprite. It may move from frame to frame.
struct Slice {
  /// In pixels of the untrimmed canvas.
  struct Key {
    /// It holds from the frame of this `SpriteFrame::number` until the next key.
    std::int64_t from = 0;
    Rect bounds{};
    std::optional<Vec2> pivot{};
  };

  std::string name{};
  /// Its user data.
  std::string data{};
  /// In rising order.
  std::vector<Key> keys{};

  /// Null before its first key.
  [[nodiscard]] const Key* key_on(const SpriteFrame& frame) const;
};

/// Where the first of each name stands in a list.
struct NameIndex {
  std::map<std::string, std::size_t, std::less<>> exact{};
  /// In lower case; a frame is also under its bare name.
  std::map<std::string, std::size_t, std::less<>> loose{};
  /// How much of the list it covers.
  std::size_t size = 0;
};

struct Sheet {
  std::string id{};
  /// In file order, then those of related files.
  std::vector<SpriteFrame> frames{};
  std::vector<Clip> clips{};
  /// Every file that it was read from, images too.
  std::vector<std::filesystem::path> files{};
  std::vector<Slice> slices{};
  /// The frame that stands for the sheet. Frames before it are single layers.
  std::size_t first_whole_frame = 0;
  NameIndex frame_names{};
  NameIndex clip_names{};

  /// Whether it holds one picture.
  [[nodiscard]] bool is_still() const { return frames.size() == first_whole_frame + 1; }
  /// Makes the frames and clips that were added since the last call quick to find.
  void index_names();

  /// An exact name, else one in any letter case. Null if there is none.
  [[nodiscard]] const Clip* clip(std::string_view name) const;
  /// The same, and a frame's folder and extension may be left out.
  [[nodiscard]] const SpriteFrame* frame(std::string_view name) const;
};

/// Whether the file is JSON that lists frames, or is too broken to tell. A game may keep other JSON
/// among its assets.
bool may_be_export(const std::filesystem::path& file);
/// Reads an export of TexturePacker, Phaser 3, PixiJS, free-tex-packer or Aseprite. Decodes no
/// image. A missing image or a clip that cannot be played only adds a warning. So does a file
/// that it names outside the `allowed` folders; with none, it may name any.
Result<Sheet> read_sheet(const std::filesystem::path& file, Diagnostics& warnings,
                         const PackFolders* allowed = nullptr);

/// The frame upright and untrimmed, with straight alpha, from the pixels of its image.
Pixels unpack(const SpriteFrame& frame, const Pixels& image);

}  // namespace cardtree::view
