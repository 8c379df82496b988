#include "view/platform/audio_device.hpp"

#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "view/assets/sound_file.hpp"

namespace cardtree::gui {
namespace {

constexpr int kVoices = 24;

/// While it lives, standard error goes nowhere: sound libraries print there when they find no card.
class QuietErrors {
 public:
  QuietErrors() : saved_(dup(STDERR_FILENO)) {
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
  }
  QuietErrors(const QuietErrors&) = delete;
  QuietErrors& operator=(const QuietErrors&) = delete;
  ~QuietErrors() {
    dup2(saved_, STDERR_FILENO);
    close(saved_);
  }

 private:
  int saved_;
};

template <typename Function>
Function alc_extension(const char* name) {
  return reinterpret_cast<Function>(alcGetProcAddress(nullptr, name));
}

}  // namespace

AudioDevice::AudioDevice() {
  const QuietErrors quiet;
  device_ = alcOpenDevice(nullptr);
  start(nullptr);
}

AudioDevice::AudioDevice(Loopback) {
  const QuietErrors quiet;
  device_ = alc_extension<LPALCLOOPBACKOPENDEVICESOFT>("alcLoopbackOpenDeviceSOFT")(nullptr);
  constexpr std::array<ALCint, 7> kStereo{ALC_FORMAT_CHANNELS_SOFT,
                                          ALC_STEREO_SOFT,
                                          ALC_FORMAT_TYPE_SOFT,
                                          ALC_SHORT_SOFT,
                                          ALC_FREQUENCY,
                                          44100,
                                          0};
  start(kStereo.data());
}

AudioDevice::~AudioDevice() {
  if (context_ != nullptr) {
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

void AudioDevice::set_volume(float volume) {
  if (context_ != nullptr) {
    // Squared, since loudness is not heard in proportion.
    alListenerf(AL_GAIN, volume * volume);
  }
}

void AudioDevice::play(const view::SoundEvent& sound) {
  const ALuint buffer = context_ == nullptr ? 0 : buffer_of(sound.file);
  if (buffer == 0) {
    return;
  }
  const ALuint voice = voices_[next_voice_++ % voices_.size()];
  const float side = std::clamp(sound.pan, -1.F, 1.F) * 0.4F;
  alSourceStop(voice);
  alSourcei(voice, AL_BUFFER, static_cast<ALint>(buffer));
  alSourcef(voice, AL_GAIN, sound.volume);
  alSourcef(voice, AL_PITCH, sound.pitch);
  alSource3f(voice, AL_POSITION, side, 0, -std::sqrt(1 - side * side));
  alSourcePlay(voice);
}

std::vector<short> AudioDevice::take_samples(int frames) {
  std::vector<short> samples(2 * static_cast<std::size_t>(frames));
  alc_extension<LPALCRENDERSAMPLESSOFT>("alcRenderSamplesSOFT")(static_cast<ALCdevice*>(device_),
                                                                samples.data(), frames);
  return samples;
}

unsigned AudioDevice::buffer_of(const std::filesystem::path& file) {
  const auto [entry, is_new] = buffers_.try_emplace(file);
  if (!is_new) {
    return entry->second;
  }
  Result<view::SoundFile> wave = view::SoundFile::open(file);
  if (!wave) {
    warnings_.push_back(wave.errors().front());
    return 0;
  }
  const auto samples =
      wave->read(static_cast<std::size_t>(std::min<std::int64_t>(wave->frames(), 1 << 24)));
  alGenBuffers(1, &entry->second);
  alBufferData(entry->second, wave->channels() == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16,
               samples.data(), static_cast<ALsizei>(samples.size() * 2), wave->rate());
  return entry->second;
}

}  // namespace cardtree::gui
