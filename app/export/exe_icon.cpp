#include "app/export/exe_icon.hpp"

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>

#include "view/assets/resize.hpp"

namespace cardtree::app {
namespace {

/// app/player/windows/CMakeLists.txt reserves these.
constexpr std::array kExeIconSides{16, 24, 32, 48, 64, 256};

/// An icon's BITMAPINFOHEADER, for 32 bits a pixel. Its height counts the mask too.
std::string bitmap_header(int side) {
  constexpr int kHeaderBytes = 40;
  constexpr int kOnePlaneOf32Bits = 1 | (32 << 16);
  std::string header;
  for (const int field : {kHeaderBytes, side, 2 * side, kOnePlaneOf32Bits, 0, 0, 0, 0, 0, 0}) {
    for (int byte = 0; byte < 4; ++byte) {
      header += static_cast<char>(field >> (8 * byte));
    }
  }
  return header;
}

/// The header, the rows from the bottom as BGRA, and a mask with a bit set for each clear pixel.
std::string icon_bitmap(const view::Pixels& pixels) {
  const auto mask_row = static_cast<std::size_t>((pixels.width + 31) / 32) * 4;
  std::string bitmap = bitmap_header(pixels.width);
  std::string mask;
  for (int y = pixels.height - 1; y >= 0; --y) {
    std::string row(mask_row, '\0');
    for (int x = 0; x < pixels.width; ++x) {
      const std::uint8_t* rgba = pixels.at(x, y);
      for (const int channel : {2, 1, 0, 3}) {
        bitmap += static_cast<char>(rgba[channel]);
      }
      char& bits = row[static_cast<std::size_t>(x / 8)];
      bits = static_cast<char>(bits | (rgba[3] == 0 ? 0x80 >> (x % 8) : 0));
    }
    mask += row;
  }
  return bitmap + mask;
}

std::string blank_bitmap(int side) {
  std::string bitmap = bitmap_header(side);
  bitmap.resize(icon_bitmap(view::Pixels::blank(side, side)).size());
  return bitmap;
}

}  // namespace

Result<void> set_exe_icon(std::string& exe, const view::Pixels& icon) {
  assert(icon.width > 0 && icon.width == icon.height);
  for (const int side : kExeIconSides) {
    const std::string blank = blank_bitmap(side);
    const std::size_t place = exe.find(blank);
    if (place == std::string::npos) {
      return Diagnostic{.message = "the Windows player has no place for an icon",
                        .hint = "it is damaged or of another release; `./dev players` builds it"};
    }
    exe.replace(place, blank.size(), icon_bitmap(view::resized(icon, side, side)));
  }
  return {};
}

std::string blank_exe_icons() {
  std::string icons;
  for (const int side : kExeIconSides) {
    icons += blank_bitmap(side);
  }
  return icons;
}

}  // namespace cardtree::app
