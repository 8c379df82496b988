#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cardtree/result.hpp"

namespace cardtree::view {

/// The longest side of an image or of an untrimmed frame.
inline constexpr int kMaxImageSide = 16384;

/// Rows from the top, four bytes a pixel, alpha not premultiplied.
struct Pixels {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> rgba{};

  /// Transparent black.
  static Pixels blank(int width, int height);
  [[nodiscard]] std::uint8_t* at(int x, int y) { return &rgba[offset(x, y)]; }
  [[nodiscard]] const std::uint8_t* at(int x, int y) const { return &rgba[offset(x, y)]; }
  bool operator==(const Pixels&) const = default;

 private:
  [[nodiscard]] std::size_t offset(int x, int y) const {
    return static_cast<std::size_t>(y * width + x) * 4;
  }
};

/// A texture, not yet decoded. A renderer may key its cache by address while the Looks live.
struct Image {
  /// Empty for one that the engine paints, or that its pack may not read.
  std::filesystem::path file{};
  Pixels (*paint)() = nullptr;
  int width = 0;
  int height = 0;
  /// False for pixel art, which is drawn with no filtering.
  bool smooth = true;
  /// Whether the file's colours are already multiplied by alpha. Unset if nothing says; then not.
  std::optional<bool> premultiplied{};
};

/// PNG, JPEG, BMP, TGA or GIF, turned as its EXIF orientation says.
Result<Pixels> read_image(const std::filesystem::path& file);
/// Decodes the header alone, for an Image with its size.
Result<Image> probe_image(const std::filesystem::path& file);
std::string encode_png(const Pixels& pixels);
/// A failure leaves an earlier file whole.
Result<void> write_png(const Pixels& pixels, const std::filesystem::path& file);

/// Warns if the image is damaged, or looks premultiplied and nothing says so. A very large one is
/// not decoded, and is only checked for its end.
void check_image(const Image& image, Diagnostics& warnings);

/// The image's pixels. A missing or broken file gives a chequered placeholder and adds a warning.
Pixels load_pixels(const Image& image, Diagnostics& warnings);

}  // namespace cardtree::view
