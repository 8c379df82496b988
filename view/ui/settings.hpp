#pragma once

#include <array>
#include <filesystem>
#include <string>

#include "cardtree/result.hpp"

namespace cardtree::gui {

/// The newest settings format that this release reads.
inline constexpr int kSettingsFormat = 1;
inline constexpr std::array<float, 7> kSpeeds{0.25F, 0.5F, 1, 1.5F, 2, 3, 4};

/// The player's options, which are kept between runs.
struct Settings {
  std::string language = "en";
  /// From 0 to 100.
  int volume = 80;
  /// From 0.25 to 4.
  float speed = 1;
  bool reduced_motion = false;
  /// From 0 to 100, as shares of `volume`.
  int music_volume = 80;
  int ambience_volume = 80;

  bool operator==(const Settings&) const = default;
};

/// What the file lacks keeps its value in `defaults`, as does everything if there is no file.
/// Fails on a file that is broken or from a later release.
Result<Settings> read_settings(const std::filesystem::path& file, const Settings& defaults = {});
/// Keeps keys that it does not know, and leaves a file that it cannot read untouched.
Result<void> write_settings(const std::filesystem::path& file, const Settings& settings);

/// The next of `kSpeeds` above or below; the same at either end.
float faster(float speed);
float slower(float speed);
/// "1.5×"
std::string speed_label(float speed);

}  // namespace cardtree::gui
