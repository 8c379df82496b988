#pragma once

#include <filesystem>
#include <optional>
#include <set>

#include "view/assets/assets.hpp"
#include "view/theme/color_reader.hpp"

namespace cardtree::view {

/// Lays a later theme's keys over an earlier one's. Objects merge, and all else is replaced. A new
/// `fill` drops the gradient's `to`, a new `picture` drops how the old one was sliced, and a new
/// `like` drops all.
void merge_theme(Json& earlier, const Json& later);

/// Whether it is `false`, which hides a thing.
inline bool is_switched_off(const Json& json) { return json.boolean() == std::optional{false}; }

/// Reads the plates, labels and places of a merged theme, and reports what is wrong with them.
class StyleReader {
 public:
  /// `colors` stands for the theme's own. With no assets, no picture is found. The files of the
  /// pictures are added to `files`. All must outlive it.
  StyleReader(const Json& theme, const Json& colors, const Assets* assets, ValueReader& reader,
              std::set<std::filesystem::path>& files);

  Plate plate(const Json& json);
  Label label(const Json& json);
  /// `[x, y, width, height]`; unset if it is absent or wrong.
  std::optional<Rect> rect(const Json& json);
  /// The same, and it must lie on the stage.
  std::optional<Rect> rect_on_stage(const Json& json);
  /// A rectangle, perhaps followed by a step, or `false` where that is allowed.
  Place place(const Json& json, bool may_hide);
  /// Null if it is absent or "none", and with a warning if it is missing.
  const SpriteFrame* picture(const Json& name);
  /// Whether there is such an object. Anything but an object or `false` is a fault.
  bool is_shown(const Json& json);

  [[nodiscard]] ColorReader& colors() { return colors_; }
  [[nodiscard]] ValueReader& values() { return reader_; }

 private:
  /// The plate or label, with the keys of the one in `table` that it is `like`.
  Json with_likeness(const Json& style, const Json& table, std::string_view noun, int depth = 1);
  PlateShape shape(const Json& json);
  void read_slice(const Json& json, PlateShape& shape);

  const Json& plates_;
  const Json& labels_;
  const Assets* assets_;
  ValueReader& reader_;
  std::set<std::filesystem::path>& files_;
  ColorReader colors_;
  float roundness_;
};

}  // namespace cardtree::view
