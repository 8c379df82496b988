#include "view/assets/orientation.hpp"

#include <libexif/exif-data.h>

#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <string_view>

namespace cardtree::view {
namespace {

/// A PNG's chunk `eXIf`, behind the header by which libexif knows it. Empty if there is none.
std::string exif_of_png(std::string_view png) {
  constexpr std::size_t kSignatureBytes = 8;
  constexpr std::size_t kFrameBytes = 12;
  for (std::size_t at = kSignatureBytes; at + kFrameBytes <= png.size();) {
    const std::size_t length = std::min<std::size_t>(
        exif_get_long(reinterpret_cast<const unsigned char*>(&png[at]), EXIF_BYTE_ORDER_MOTOROLA),
        png.size());
    if (png.substr(at + 4, 4) == "eXIf") {
      return std::string{"Exif\0\0", 6}.append(png.substr(at + 8, length));
    }
    at += kFrameBytes + length;
  }
  return {};
}

}  // namespace

Orientation orientation_of(std::span<const std::uint8_t> file) {
  constexpr std::array<Orientation, 8> kByExifValue{{{false, false, false},
                                                     {true, false, false},
                                                     {true, true, false},
                                                     {false, true, false},
                                                     {false, false, true},
                                                     {false, true, true},
                                                     {true, true, true},
                                                     {true, false, true}}};
  std::string_view bytes{reinterpret_cast<const char*>(file.data()), file.size()};
  const std::string chunk = bytes.starts_with("\x89PNG") ? exif_of_png(bytes) : "";
  bytes = bytes.starts_with("\xFF\xD8") ? bytes : std::string_view{chunk};
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif{
      bytes.empty() ? nullptr
                    : exif_data_new_from_data(reinterpret_cast<const unsigned char*>(bytes.data()),
                                              static_cast<unsigned>(bytes.size())),
      exif_data_unref};
  const ExifEntry* entry =
      exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) {
    return {};
  }
  const std::size_t value = exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
  return value >= 1 && value <= kByExifValue.size() ? kByExifValue.at(value - 1) : Orientation{};
}

Pixels upright(const std::uint8_t* rgba, int width, int height, Orientation orientation) {
  const auto [mirrors_x, mirrors_y, swaps_sides] = orientation;
  Pixels pixels = Pixels::blank(swaps_sides ? height : width, swaps_sides ? width : height);
  if (!mirrors_x && !mirrors_y && !swaps_sides) {
    std::copy_n(rgba, pixels.rgba.size(), pixels.rgba.begin());
    return pixels;
  }
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x, rgba += 4) {
      const int u = mirrors_x ? width - 1 - x : x;
      const int v = mirrors_y ? height - 1 - y : y;
      std::copy_n(rgba, 4, swaps_sides ? pixels.at(v, u) : pixels.at(u, v));
    }
  }
  return pixels;
}

}  // namespace cardtree::view
