#include "view/assets/interim.hpp"

#include <stb/stb_image_write.h>

#include <algorithm>
#include <fstream>
#include <iterator>

namespace cardtree::view {
namespace {

/// One line of JSON follows it, and then the thumbnail.
constexpr std::string_view kInterimMark = "cardtree interim 1\n";

}  // namespace

std::string encode_interim(const Interim& interim) {
  return std::string{kInterimMark} + to_string(interim.facts) + '\n' + interim.thumbnail;
}

std::optional<Interim> decode_interim(std::string_view bytes) {
  const std::size_t end =
      bytes.starts_with(kInterimMark) ? bytes.find('\n', kInterimMark.size()) : bytes.size();
  if (end >= bytes.size()) {
    return std::nullopt;
  }
  Result<Json> facts =
      parse_json(bytes.substr(0, end).substr(kInterimMark.size()), "an interim file");
  if (!facts) {
    return std::nullopt;
  }
  return Interim{*std::move(facts), std::string{bytes.substr(end + 1)}};
}

std::optional<Interim> read_interim(const std::filesystem::path& file) {
  std::ifstream in{file, std::ios::binary};
  std::string bytes(kInterimMark.size(), '\0');
  if (!in.read(bytes.data(), std::ssize(bytes)) || bytes != kInterimMark) {
    return std::nullopt;
  }
  bytes.append(std::istreambuf_iterator<char>{in}, {});
  return decode_interim(bytes);
}

std::string encode_thumbnail(const Pixels& picture) {
  constexpr int kQuality = 60;
  Pixels both = Pixels::blank(picture.width, 2 * picture.height);
  for (std::size_t byte = 0; byte < picture.rgba.size(); ++byte) {
    const std::uint8_t alpha = picture.rgba[byte | 3U];
    both.rgba[byte] = picture.rgba[byte] * alpha / 255;
    both.rgba[picture.rgba.size() + byte] = alpha;
  }
  std::string jpeg;
  stbi_write_jpg_to_func(
      [](void* text, void* bytes, int size) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
      },
      &jpeg, both.width, both.height, 4, both.rgba.data(), kQuality);
  return jpeg;
}

Pixels picture_in_thumbnail(const Pixels& thumbnail) {
  // JPEG leaves noise round every edge, which would show as a haze.
  constexpr int kNoise = 32;
  Pixels picture = Pixels::blank(thumbnail.width, (thumbnail.height + 1) / 2);
  const std::size_t below = thumbnail.rgba.size() - picture.rgba.size();
  for (std::size_t byte = 0; byte < picture.rgba.size(); ++byte) {
    const int alpha = thumbnail.rgba[below + byte - byte % 4];
    const int value = byte % 4 == 3 ? (alpha - kNoise) * 255 / (255 - 2 * kNoise)
                                    : thumbnail.rgba[byte] * 255 / std::max(1, alpha);
    picture.rgba[byte] = static_cast<std::uint8_t>(std::clamp(value, 0, 255));
  }
  return picture;
}

}  // namespace cardtree::view
