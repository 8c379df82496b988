#include "tests/view/support/sheets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace cardtree::test {

view::Pixels pattern(int width, int height) {
  view::Pixels pixels = view::Pixels::blank(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      std::ranges::copy(std::initializer_list<std::uint8_t>{static_cast<std::uint8_t>(x),
                                                            static_cast<std::uint8_t>(y), 7, 255},
                        pixels.at(x, y));
    }
  }
  return pixels;
}

void write_image(const ScratchFolder& folder, const std::string& name, const view::Pixels& pixels) {
  if (const auto written = view::write_png(pixels, folder.write(name, "")); !written) {
    throw std::runtime_error(to_string(written.errors()));
  }
}

std::filesystem::path write_aseprite(const ScratchFolder& folder, const std::string& name,
                                     int frames, std::string_view tags) {
  std::string entries;
  for (int frame = 0; frame < frames; ++frame) {
    entries +=
        fmt::format(R"("f{}": {{"frame": {{"x": {}, "y": 0, "w": 8, "h": 8}}, "duration": 50}},)",
                    frame, 8 * frame);
  }
  write_image(folder, name + ".png", pattern(8 * frames, 8));
  return folder.write(
      name + ".json",
      fmt::format(R"({{"frames": {{{}}}, "meta": {{"frameTags": [{}]}}}})", entries, tags));
}

}  // namespace cardtree::test
