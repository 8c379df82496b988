#include "view/assets/wave.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <fstream>
#include <string>
#include <string_view>

namespace cardtree::gui {
namespace {

constexpr std::uintmax_t kLargestWave = 64U << 20U;
constexpr std::uint32_t kWholeNumbers = 1;
constexpr std::uint32_t kFloats = 3;
constexpr std::uint32_t kExtensible = 0xFFFE;

/// Bytes past the end count as 0.
std::uint32_t little_endian(std::string_view bytes, std::size_t at, std::size_t count) {
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < count && at + i < bytes.size(); ++i) {
    value |= std::uint32_t{static_cast<unsigned char>(bytes[at + i])} << (8 * i);
  }
  return value;
}

/// The body of the first chunk with this tag; empty if there is none.
std::string_view riff_chunk(std::string_view bytes, std::string_view tag) {
  for (std::size_t at = 12; at + 8 <= bytes.size();) {
    const std::size_t size = little_endian(bytes, at + 4, 4);
    if (bytes.substr(at, 4) == tag) {
      return bytes.substr(at + 8, size);
    }
    at += 8 + size + size % 2;
  }
  return {};
}

std::int16_t to_sample(std::string_view bytes, std::uint32_t encoding) {
  if (encoding == kFloats) {
    const auto value = std::bit_cast<float>(little_endian(bytes, 0, 4));
    return static_cast<std::int16_t>(std::isnan(value) ? 0 : std::clamp(value, -1.F, 1.F) * 32767);
  }
  if (bytes.size() == 1) {
    return static_cast<std::int16_t>((static_cast<unsigned char>(bytes[0]) - 128) * 256);
  }
  return static_cast<std::int16_t>(little_endian(bytes, bytes.size() - 2, 2));
}

}  // namespace

Result<Wave> read_wave(const std::filesystem::path& file) {
  const auto refuse = [&](const std::string& why) {
    return Diagnostic{.message = "cannot play " + file.string() + ": " + why,
                      .severity = Severity::warning};
  };
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error || size > kLargestWave) {
    return refuse(error ? error.message() : "it is larger than 64 MiB");
  }
  std::string bytes(size, '\0');
  std::ifstream{file, std::ios::binary}.read(bytes.data(), std::ssize(bytes));
  const std::string_view format = riff_chunk(bytes, "fmt ");
  if (!bytes.starts_with("RIFF") || format.empty()) {
    return refuse("it is not a WAV file");
  }

  const std::uint32_t tag = little_endian(format, 0, 2);
  const std::uint32_t encoding = tag == kExtensible ? little_endian(format, 24, 2) : tag;
  const std::size_t width = little_endian(format, 14, 2) / 8;
  Wave wave{.channels = static_cast<int>(little_endian(format, 2, 2)),
            .rate = static_cast<int>(little_endian(format, 4, 4))};
  const bool known = encoding == kFloats ? width == 4 : encoding == kWholeNumbers && width - 1 < 4;
  if (!known || wave.channels < 1 || wave.channels > 2 || wave.rate <= 0) {
    return refuse("it is not uncompressed mono or stereo");
  }

  const std::string_view data = riff_chunk(bytes, "data");
  wave.samples.resize(data.size() / width / wave.channels * wave.channels);
  for (std::size_t i = 0; i < wave.samples.size(); ++i) {
    wave.samples[i] = to_sample(data.substr(i * width, width), encoding);
  }
  return wave;
}

}  // namespace cardtree::gui
