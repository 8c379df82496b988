#include "view/assets/image.hpp"

#include <fmt/core.h>
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

#include <algorithm>
#include <fstream>
#include <memory>
#include <span>

namespace cardtree::view {
namespace {

constexpr std::uintmax_t kMaxImageBytes = std::uintmax_t{256} << 20U;
constexpr int kPlaceholderSide = 64;

Diagnostic unreadable_image(const std::filesystem::path& file, std::string_view reason) {
  return {.message = fmt::format("cannot read the image {}: {}", file.string(), reason)};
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

Result<Image> image_header(const std::filesystem::path& file, std::span<const stbi_uc> bytes) {
  Image image{.file = file};
  int channels = 0;
  if (bytes.empty() || stbi_info_from_memory(bytes.data(), static_cast<int>(bytes.size()),
                                             &image.width, &image.height, &channels) == 0) {
    return unreadable_image(file, "it is not a PNG, JPEG, BMP, TGA or GIF");
  }
  if (std::min(image.width, image.height) < 1 ||
      std::max(image.width, image.height) > kMaxImageSide) {
    return unreadable_image(file, fmt::format("each side must be 1 to {} pixels", kMaxImageSide));
  }
  return image;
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
  if (const auto header = image_header(file, *bytes); !header) {
    return header.errors();
  }
  int width = 0;
  int height = 0;
  int channels = 0;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded{
      stbi_load_from_memory(bytes->data(), static_cast<int>(bytes->size()), &width, &height,
                            &channels, 4),
      stbi_image_free};
  if (!decoded) {
    return unreadable_image(file, "it is damaged or cut short");
  }
  Pixels pixels = Pixels::blank(width, height);
  std::copy_n(decoded.get(), pixels.rgba.size(), pixels.rgba.begin());
  return pixels;
}

Result<void> write_png(const Pixels& pixels, const std::filesystem::path& file) {
  std::ofstream out(file, std::ios::binary);
  const auto append = [](void* stream, void* bytes, int size) {
    static_cast<std::ofstream*>(stream)->write(static_cast<const char*>(bytes), size);
  };
  const int encoded = stbi_write_png_to_func(append, &out, pixels.width, pixels.height, 4,
                                             pixels.rgba.data(), pixels.width * 4);
  out.close();
  if (encoded == 0 || !out) {
    return Diagnostic{.message = fmt::format("cannot write {}", file.string())};
  }
  return {};
}

Pixels load_pixels(const Image& image, Diagnostics& warnings) {
  if (image.paint != nullptr) {
    return image.paint();
  }
  auto pixels = read_image(image.file);
  if (pixels) {
    return *std::move(pixels);
  }
  warnings.push_back({.message = pixels.errors().front().message,
                      .hint = "a placeholder is drawn instead",
                      .severity = Severity::warning});
  return chequers(image.width > 0 ? image.width : kPlaceholderSide,
                  image.height > 0 ? image.height : kPlaceholderSide);
}

}  // namespace cardtree::view
