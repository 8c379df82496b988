#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <vector>

#include "cardtree/result.hpp"

class SndfileHandle;

namespace cardtree::view {

/// An open WAV or Ogg Vorbis file, which is decoded a piece at a time.
class SoundFile {
 public:
  /// Fails with a warning that names the file and the cause.
  static Result<SoundFile> open(const std::filesystem::path& file);
  SoundFile(SoundFile&& other) noexcept;
  SoundFile& operator=(SoundFile&& other) noexcept;
  ~SoundFile();

  /// 1 or 2.
  [[nodiscard]] int channels() const;
  /// Frames a second.
  [[nodiscard]] int rate() const;
  [[nodiscard]] std::int64_t frames() const;

  /// The next `count` frames, left then right. Gives fewer at the end of the file.
  std::vector<std::int16_t> read(std::size_t count);
  void rewind();

 private:
  explicit SoundFile(std::unique_ptr<SndfileHandle> handle);

  std::unique_ptr<SndfileHandle> handle_;
};

/// Whether the file will play: it opens, and its first frames decode. Fails as `SoundFile::open`
/// does.
Result<void> check_sound_file(const std::filesystem::path& file);

}  // namespace cardtree::view
