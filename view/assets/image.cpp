#include "view/assets/image.hpp"

#include <fmt/core.h>
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

#include <algorithm>
#include <bitset>
#include <fstream>
#include <memory>
#include <new>
#include <span>
#include <string_view>
#include <utility>

#include "core/base/files.hpp"
#include "view/assets/interim.hpp"
#include "view/assets/orientation.hpp"
#include "view/assets/resize.hpp"

namespace cardtree::view {
namespace {

constexpr std::uintmax_t kMaxImageBytes = std::uintmax_t{256} << 20U;
/// Decoding this many takes up to about 300 MB.
constexpr std::int64_t kMostPixelsChecked = std::int64_t{4096} * 4096;
constexpr int kPlaceholderSide = 64;

Diagnostic unreadable_image(const std::filesystem::path& file, std::string_view reason) {
  return {.message = fmt::format("cannot read the image {}: {}", file.generic_string(), reason)};
}

/// Read here, not by stb, which cannot open a Unicode path on every platform.
Result<std::vector<stbi_uc>> image_bytes(const std::filesystem::path& file) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) {
    return unreadable_image(file, error.message());
  }
  if (size > kMaxImageBytes) {
    return unreadable_image(file, "it is over the limit of 256 MiB");
  }
  std::vector<stbi_uc> bytes(size);
  std::ifstream in(file, std::ios::binary);
  if (!in.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size))) {
    return unreadable_image(file, "it cannot be opened");
  }
  return bytes;
}

std::string_view chars_of(std::span<const stbi_uc> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

Result<Image> image_header(const std::filesystem::path& file, std::span<const stbi_uc> bytes) {
  Image image{.file = file};
  int channels = 0;
  if (const std::optional<Interim> interim = decode_interim(chars_of(bytes))) {
    const auto side = [&](std::string_view key) {
      return static_cast<int>(std::clamp<std::int64_t>(interim->facts[key].integer().value_or(0), 0,
                                                       kMaxImageSide + 1));
    };
    image.width = side("width");
    image.height = side("height");
  } else if (bytes.empty() || stbi_info_from_memory(bytes.data(), static_cast<int>(bytes.size()),
                                                    &image.width, &image.height, &channels) == 0) {
    return unreadable_image(file, "it is not a PNG, JPEG, BMP, TGA or GIF");
  }
  if (std::min(image.width, image.height) < 1 ||
      std::max(image.width, image.height) > kMaxImageSide) {
    return unreadable_image(file, fmt::format("each side must be 1 to {} pixels", kMaxImageSide));
  }
  if (orientation_of(bytes).swaps_sides) {
    std::swap(image.width, image.height);
  }
  return image;
}

/// Whether a PNG or a JPEG lacks the mark that ends it.
bool is_cut_short(std::span<const stbi_uc> file) {
  const std::string_view bytes = chars_of(file);
  if (bytes.starts_with("\x89PNG")) {
    return bytes.rfind("IEND") == std::string_view::npos;
  }
  // A thumbnail has an end of its own, before the start of the picture's last scan.
  return bytes.starts_with("\xFF\xD8") &&
         bytes.find("\xFF\xD9", bytes.rfind("\xFF\xDA")) == std::string_view::npos;
}

/// No colour is brighter than its alpha, and bright colours follow it down through many levels.
bool looks_premultiplied(const Pixels& pixels) {
  constexpr std::size_t kFewestLevels = 8;
  std::bitset<256> levels;
  const std::uint8_t* end = pixels.rgba.data() + pixels.rgba.size();
  for (const std::uint8_t* pixel = pixels.rgba.data(); pixel != end; pixel += 4) {
    if (pixel[3] < 255) {
      const int brightest = std::max({pixel[0], pixel[1], pixel[2]});
      if (brightest > pixel[3]) {
        return false;
      }
      if (2 * brightest > pixel[3]) {
        levels.set(pixel[3]);
      }
    }
  }
  return levels.count() >= kFewestLevels;
}

Diagnostic drawn_as_placeholder(const Diagnostic& fault) {
  return {.message = fault.message,
          .hint = "a placeholder is drawn instead",
          .severity = Severity::warning};
}

Pixels chequers(int width, int height) {
  Pixels pixels = Pixels::blank(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const std::uint8_t light = (x / 8 + y / 8) % 2 == 0 ? 230 : 40;
      std::ranges::copy(std::initializer_list<std::uint8_t>{light, 30, light, 255},
                        pixels.at(x, y));
    }
  }
  return pixels;
}

}  // namespace

Pixels Pixels::blank(int width, int height) {
  const std::size_t count = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  return {.width = width, .height = height, .rgba = std::vector<std::uint8_t>(count * 4)};
}

Result<Image> probe_image(const std::filesystem::path& file) {
  const auto bytes = image_bytes(file);
  if (!bytes) {
    return bytes.errors();
  }
  return image_header(file, *bytes);
}

Result<Pixels> read_image(const std::filesystem::path& file) {
  const auto bytes = image_bytes(file);
  if (!bytes) {
    return bytes.errors();
  }
  const Result<Image> header = image_header(file, *bytes);
  if (!header) {
    return header.errors();
  }
  const std::optional<Interim> interim = decode_interim(chars_of(*bytes));
  const std::string_view encoded = interim ? interim->thumbnail : chars_of(*bytes);
  int width = 0;
  int height = 0;
  int channels = 0;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded{
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(encoded.data()),
                            static_cast<int>(encoded.size()), &width, &height, &channels, 4),
      stbi_image_free};
  if (!decoded) {
    return unreadable_image(file, "it is damaged or cut short");
  }
  Pixels pixels = upright(decoded.get(), width, height, orientation_of(*bytes));
  return interim ? resized(picture_in_thumbnail(pixels), header->width, header->height)
                 : std::move(pixels);
}

std::string encode_png(const Pixels& pixels) {
  std::string png;
  const auto append = [](void* text, void* bytes, int size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes),
                                            static_cast<std::size_t>(size));
  };
  if (stbi_write_png_to_func(append, &png, pixels.width, pixels.height, 4, pixels.rgba.data(),
                             pixels.width * 4) == 0) {
    throw std::bad_alloc{};
  }
  return png;
}

Result<void> write_png(const Pixels& pixels, const std::filesystem::path& file) {
  return write_atomically(file, encode_png(pixels));
}

void check_image(const Image& image, Diagnostics& warnings) {
  const auto bytes = image_bytes(image.file);
  // Whoever made the Image has reported a file with no header.
  if (!bytes || !image_header(image.file, *bytes)) {
    return;
  }
  if (std::int64_t{image.width} * image.height > kMostPixelsChecked) {
    if (is_cut_short(*bytes)) {
      warnings.push_back(drawn_as_placeholder(unreadable_image(image.file, "it is cut short")));
    }
  } else if (const Result<Pixels> pixels = read_image(image.file); !pixels) {
    warnings.push_back(drawn_as_placeholder(pixels.errors().front()));
  } else if (!image.premultiplied && looks_premultiplied(*pixels)) {
    warnings.push_back(
        {.message =
             fmt::format("the image {} seems to have premultiplied alpha, which is drawn too dark",
                         image.file.generic_string()),
         .hint = R"(give its entry in "sheets" "premultiplied": true, or false if it has not)",
         .severity = Severity::warning});
  }
}

Pixels load_pixels(const Image& image, Diagnostics& warnings) {
  if (image.paint != nullptr) {
    return image.paint();
  }
  if (!image.file.empty()) {
    auto pixels = read_image(image.file);
    if (pixels) {
      return *std::move(pixels);
    }
    warnings.push_back(drawn_as_placeholder(pixels.errors().front()));
  }
  return chequers(image.width > 0 ? image.width : kPlaceholderSide,
                  image.height > 0 ? image.height : kPlaceholderSide);
}

}  // namespace cardtree::view
