#pragma once

#include <filesystem>
#include <map>
#include <utility>
#include <vector>

#include "cardtree/result.hpp"
#include "view/stage/stage.hpp"

namespace cardtree::gui {

/// Plays sounds through OpenAL. With no device it does nothing, and prints no error.
class AudioDevice {
 public:
  /// Opens the system's default device.
  AudioDevice();
  /// Mixes into memory instead, for `take_samples`.
  struct Loopback {};
  explicit AudioDevice(Loopback);
  AudioDevice(const AudioDevice&) = delete;
  AudioDevice& operator=(const AudioDevice&) = delete;
  ~AudioDevice();

  /// From 0 to 1.
  void set_volume(float volume);
  /// When every voice is in use, the oldest sound is stopped.
  void play(const view::SoundEvent& sound);

  /// With `Loopback`: the next stereo frames at 44,100 a second, left then right.
  std::vector<short> take_samples(int frames);
  /// Files that could not be played, since the last call. Each is reported once.
  Diagnostics take_warnings() { return std::exchange(warnings_, {}); }

 private:
  void start(const int* attributes);
  unsigned buffer_of(const std::filesystem::path& file);

  /// `void*`, since OpenAL's releases name these types differently.
  void* device_ = nullptr;
  void* context_ = nullptr;
  std::vector<unsigned> voices_;
  std::size_t next_voice_ = 0;
  /// 0 for a file that cannot be played.
  std::map<std::filesystem::path, unsigned> buffers_;
  Diagnostics warnings_;
};

}  // namespace cardtree::gui
