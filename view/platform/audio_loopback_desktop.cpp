#include <AL/alc.h>
#include <AL/alext.h>

#include <array>

#include "view/platform/audio_device.hpp"
#include "view/platform/quiet_errors.hpp"

namespace cardtree::gui {
namespace {

template <typename Function>
Function alc_extension(const char* name) {
  return reinterpret_cast<Function>(alcGetProcAddress(nullptr, name));
}

}  // namespace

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

std::vector<short> AudioDevice::take_samples(int frames) {
  std::vector<short> samples(2 * static_cast<std::size_t>(frames));
  alc_extension<LPALCRENDERSAMPLESSOFT>("alcRenderSamplesSOFT")(static_cast<ALCdevice*>(device_),
                                                                samples.data(), frames);
  return samples;
}

}  // namespace cardtree::gui
