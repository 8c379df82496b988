#include "view/assets/sound_file.hpp"

#include <fmt/core.h>
#include <sndfile.hh>

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

namespace cardtree::view {
namespace {

Diagnostic unplayable(const std::filesystem::path& file, std::string_view why) {
  return {.message = fmt::format("cannot play {}: {}", file.generic_string(), why),
          .hint = "save it as a mono or stereo WAV or Ogg Vorbis file",
          .severity = Severity::warning};
}

std::int16_t to_whole_sample(float sample) {
  const float scaled = std::isnan(sample) ? 0 : std::clamp(sample * 32768, -32768.F, 32767.F);
  return static_cast<std::int16_t>(scaled);
}

}  // namespace

Result<SoundFile> SoundFile::open(const std::filesystem::path& file) {
  auto handle = std::make_unique<SndfileHandle>(file.c_str());
  if (handle->rawHandle() == nullptr) {
    return unplayable(file, handle->strError());
  }
  if (handle->channels() > 2) {
    return unplayable(file, fmt::format("it has {} channels", handle->channels()));
  }
  return SoundFile{std::move(handle)};
}

SoundFile::SoundFile(std::unique_ptr<SndfileHandle> handle) : handle_(std::move(handle)) {}
SoundFile::SoundFile(SoundFile&& other) noexcept = default;
SoundFile& SoundFile::operator=(SoundFile&& other) noexcept = default;
SoundFile::~SoundFile() = default;

int SoundFile::channels() const { return handle_->channels(); }
int SoundFile::rate() const { return handle_->samplerate(); }
std::int64_t SoundFile::frames() const { return handle_->frames(); }

std::vector<std::int16_t> SoundFile::read(std::size_t count) {
  // The library's own 16-bit reading does not scale a file of floats, and wraps what is too loud.
  const auto width = static_cast<std::size_t>(channels());
  std::vector<float> exact(count * width);
  const sf_count_t decoded = handle_->readf(exact.data(), static_cast<sf_count_t>(count));
  exact.resize(static_cast<std::size_t>(decoded) * width);
  std::vector<std::int16_t> samples(exact.size());
  std::ranges::transform(exact, samples.begin(), to_whole_sample);
  return samples;
}

void SoundFile::rewind() { handle_->seek(0, SF_SEEK_SET); }

Result<void> check_sound_file(const std::filesystem::path& file) {
  Result<SoundFile> sound = SoundFile::open(file);
  if (!sound) {
    return sound.errors();
  }
  if (sound->read(1).empty()) {
    return unplayable(file, "it holds no sound");
  }
  return {};
}

}  // namespace cardtree::view
