#pragma once

#include <filesystem>
#include <list>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "cardtree/result.hpp"
#include "view/platform/loop_player.hpp"
#include "view/stage/stage.hpp"

namespace cardtree::gui {

/// Plays sounds through OpenAL. With no device it does nothing, and prints no error.
class AudioDevice {
 public:
  /// Opens the system's default device.
  AudioDevice();
  /// Mixes into memory instead, for `take_samples`. A browser has no such device.
  struct Loopback {};
  explicit AudioDevice(Loopback);
  AudioDevice(const AudioDevice&) = delete;
  AudioDevice& operator=(const AudioDevice&) = delete;
  ~AudioDevice();

  /// Each is from 0 to 1. The first is that of everything, so it scales the other two.
  void set_volume(float volume, float music = 1, float ambience = 1);
  /// When every voice is in use, the oldest sound is stopped. A long file is streamed.
  void play(const view::SoundEvent& sound);
  /// Cross-fades to these loops, unless they are playing. They go on until the next call.
  void play(const view::Soundtrack& soundtrack);
  /// Moves the cross-fades on by `elapsed` of real time, and feeds the streams. Call it several
  /// times a second.
  void update(Millis elapsed);

  /// With `Loopback`: the next stereo frames at 44,100 a second, left then right.
  std::vector<short> take_samples(int frames);
  /// Files that could not be played, since the last call. Each is reported once.
  Diagnostics take_warnings() { return std::exchange(warnings_, {}); }
  /// The interim files that have been asked to play, since the last call. Each is given once.
  std::vector<std::filesystem::path> take_absent_files() { return std::exchange(absent_, {}); }
  /// Starts the chosen loops whose real files have come.
  void look_again();

 private:
  void start(const int* attributes);
  /// Gives nothing, and warns, if the file cannot be played.
  std::optional<view::SoundFile> open(const std::filesystem::path& file);
  void play_buffer(unsigned buffer, const view::SoundEvent& sound);

  /// `void*`, since OpenAL's releases name these types differently.
  void* device_ = nullptr;
  void* context_ = nullptr;
  std::vector<unsigned> voices_;
  std::size_t next_voice_ = 0;
  /// The short files that have been played.
  std::map<std::filesystem::path, unsigned> buffers_;
  /// The long files that are playing once, from the oldest.
  std::list<SoundStream> streams_;
  LoopPlayer music_;
  LoopPlayer ambience_;
  std::set<std::filesystem::path> unplayable_;
  Diagnostics warnings_;
  std::vector<std::filesystem::path> absent_;
};

}  // namespace cardtree::gui
