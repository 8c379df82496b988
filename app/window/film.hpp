#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "view/assets/image.hpp"

namespace cardtree::app {

enum class FilmFormat : std::uint8_t { gif, mp4 };

/// A GIF counts time in hundredths of a second, and players stretch a frame of one to ten.
inline constexpr int kMaxGifFps = 50;

struct Film {
  std::filesystem::path file{};
  FilmFormat format = FilmFormat::gif;
  int width = 0;
  int height = 0;
  int fps = 25;
};

/// Feeds frames to ffmpeg, as a child process, until `next_frame` gives none. A failure or Ctrl-C
/// leaves an earlier file of that name as it was.
Result<void> write_film(const Film& film,
                        const std::function<std::optional<view::Pixels>()>& next_frame);

}  // namespace cardtree::app
