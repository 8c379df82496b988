#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "cardtree/result.hpp"

namespace cardtree::gui {

struct Wave {
  /// 1 or 2.
  int channels = 1;
  /// Frames a second.
  int rate = 0;
  /// Frame by frame, left then right.
  std::vector<std::int16_t> samples{};
};

/// Reads a WAV file of 8, 16, 24 or 32 bit whole numbers, or of 32 bit floats. Fails with a
/// warning.
Result<Wave> read_wave(const std::filesystem::path& file);

}  // namespace cardtree::gui
