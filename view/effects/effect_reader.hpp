#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/content/schema.hpp"
#include "view/assets/assets.hpp"
#include "view/effects/placed_unit.hpp"

namespace cardtree::view {

/// A key whose value is one of these words.
Key word_key(std::string_view name, std::string_view doc, std::span<const std::string_view> words);

// Keys that several effects share. The `EffectReader` function of the same name reads each.
Key color_key();
Key size_key();
Key picture_key();
/// `EffectReader::attach_point` reads these three.
Key place_key();
Key socket_key();
Key offset_key();
/// `EffectReader::route` reads this and `socket_key`.
Key to_socket_key();
/// The stage applies these three. A row only lists them.
Key from_key();
Key layer_key();
Key blend_key();

/// Reads the keys of one effect's JSON object. A value that is out of range is reported with its
/// place. It then counts as absent, and an absent key gives `otherwise`.
class EffectReader {
 public:
  EffectReader(const Json& json, const Schema& schema, const Assets& assets, ValueReader& values)
      : json_(json), schema_(schema), assets_(assets), values_(values) {}

  [[nodiscard]] const Schema& schema() const { return schema_; }
  [[nodiscard]] const Assets& assets() const { return assets_; }
  [[nodiscard]] ValueReader& values() { return values_; }
  /// The key must be one that the effect's row lists.
  [[nodiscard]] const Json& json(std::string_view key) const;
  [[nodiscard]] bool has(std::string_view key) const { return !json(key).is_null(); }

  float number(std::string_view key, float otherwise);
  float number(std::string_view key, float otherwise, float least, float most);
  int whole(std::string_view key, int otherwise, int least, int most);
  /// `[x, y]`.
  Vec2 pair(std::string_view key, Vec2 otherwise = {});
  /// White if absent.
  Color color();
  float size(float otherwise);
  /// `otherwise` names one of `painted_shapes`.
  Picture picture(std::string_view otherwise);
  AttachPoint attach_point();
  [[nodiscard]] Route route() const;
  /// It has no file if the sound is missing.
  Sound sound(std::string_view key);
  /// Unset if the sound is missing.
  std::optional<Loop> loop(std::string_view key);

  /// Reports a mistake in the effect as a whole.
  void error(std::string message);

  /// A read function sets this if the default length depends on the effect's other keys.
  std::optional<Millis> default_ms;
  /// A read function sets this if the effect stays on after it has arrived.
  Millis linger = 0;

 private:
  const Json& json_;
  const Schema& schema_;
  const Assets& assets_;
  ValueReader& values_;
};

}  // namespace cardtree::view
