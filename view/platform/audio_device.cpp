#include "view/platform/audio_device.hpp"

#include <AL/al.h>
#include <AL/alc.h>

#include <algorithm>
#include <cmath>

#include "view/assets/interim.hpp"
#include "view/platform/quiet_errors.hpp"

namespace cardtree::gui {
namespace {

constexpr int kVoices = 24;
constexpr std::size_t kMostStreams = 4;
/// A longer sound is streamed, since decoding it whole would hold a frame up.
constexpr std::int64_t kMostFramesInABuffer = 100'000;

/// Squared, since loudness is not heard in proportion.
float gain_of(float volume) { return volume * volume; }

void tune_source(ALuint source, const view::SoundEvent& sound) {
  const float side = std::clamp(sound.pan, -1.F, 1.F) * 0.4F;
  alSourcef(source, AL_GAIN, sound.volume);
  alSourcef(source, AL_PITCH, sound.pitch);
  alSource3f(source, AL_POSITION, side, 0, -std::sqrt(1 - side * side));
}

}  // namespace

AudioDevice::AudioDevice() {
  const QuietErrors quiet;
  device_ = alcOpenDevice(nullptr);
  start(nullptr);
}

AudioDevice::~AudioDevice() {
  if (context_ != nullptr) {
    streams_.clear();
    music_.clear();
    ambience_.clear();
    alDeleteSources(static_cast<ALsizei>(voices_.size()), voices_.data());
    for (const auto& [file, buffer] : buffers_) {
      alDeleteBuffers(1, &buffer);
    }
    alcMakeContextCurrent(nullptr);
    alcDestroyContext(static_cast<ALCcontext*>(context_));
  }
  if (device_ != nullptr) {
    alcCloseDevice(static_cast<ALCdevice*>(device_));
  }
}

void AudioDevice::start(const int* attributes) {
  if (device_ != nullptr) {
    context_ = alcCreateContext(static_cast<ALCdevice*>(device_), attributes);
  }
  if (context_ != nullptr) {
    alcMakeContextCurrent(static_cast<ALCcontext*>(context_));
    voices_.resize(kVoices);
    alGenSources(kVoices, voices_.data());
  }
}

void AudioDevice::set_volume(float volume, float music, float ambience) {
  if (context_ != nullptr) {
    alListenerf(AL_GAIN, gain_of(volume));
  }
  music_.set_gain(gain_of(music));
  ambience_.set_gain(gain_of(ambience));
}

void AudioDevice::play(const view::SoundEvent& sound) {
  if (const auto known = buffers_.find(sound.file); known != buffers_.end()) {
    play_buffer(known->second, sound);
    return;
  }
  std::optional<view::SoundFile> file = open(sound.file);
  if (!file) {
    return;
  }
  if (file->frames() <= kMostFramesInABuffer) {
    ALuint& buffer = buffers_[sound.file];
    alGenBuffers(1, &buffer);
    fill_buffer(buffer, *file, file->read(static_cast<std::size_t>(file->frames())));
    play_buffer(buffer, sound);
    return;
  }
  if (streams_.size() == kMostStreams) {
    streams_.pop_front();
  }
  SoundStream& stream = streams_.emplace_back(*std::move(file), SoundStream::Plays::once);
  tune_source(stream.source(), sound);
  stream.feed();
}

void AudioDevice::play_buffer(unsigned buffer, const view::SoundEvent& sound) {
  const ALuint voice = voices_[next_voice_++ % voices_.size()];
  alSourceStop(voice);
  alSourcei(voice, AL_BUFFER, static_cast<ALint>(buffer));
  tune_source(voice, sound);
  alSourcePlay(voice);
}

void AudioDevice::play(const view::Soundtrack& soundtrack) {
  const LoopPlayer::Open opener = [this](const std::filesystem::path& file) { return open(file); };
  music_.choose(soundtrack.music.value_or(view::Loop{}), opener);
  ambience_.choose(soundtrack.ambience.value_or(view::Loop{}), opener);
}

void AudioDevice::look_again() {
  for (LoopPlayer* player : {&music_, &ambience_}) {
    player->look_again([this](const std::filesystem::path& file) { return open(file); });
  }
}

void AudioDevice::update(Millis elapsed) {
  music_.update(elapsed);
  ambience_.update(elapsed);
  streams_.remove_if([](SoundStream& stream) { return !stream.feed(); });
}

std::optional<view::SoundFile> AudioDevice::open(const std::filesystem::path& file) {
  if (context_ == nullptr) {
    return std::nullopt;
  }
  Result<view::SoundFile> opened = view::SoundFile::open(file);
  if (opened) {
    return *std::move(opened);
  }
  if (!unplayable_.insert(file).second) {
    return std::nullopt;
  }
  if (view::read_interim(file)) {
    absent_.push_back(file);
  } else {
    warnings_.push_back(opened.errors().front());
  }
  return std::nullopt;
}

}  // namespace cardtree::gui
