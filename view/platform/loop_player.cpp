#include "view/platform/loop_player.hpp"

#include <AL/al.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace cardtree::gui {

void LoopPlayer::choose(const view::Loop& loop, const Open& open) {
  const bool is_new = loop.file != chosen_.file;
  chosen_ = loop;
  const auto known = std::ranges::find_if(
      layers_, [&](const Layer& layer) { return layer.loop.file == loop.file; });
  if (known != layers_.end()) {
    known->loop = loop;
  } else if (auto file = is_new && !loop.file.empty() ? open(loop.file) : std::nullopt) {
    layers_.push_back(
        {loop, std::make_unique<SoundStream>(*std::move(file), SoundStream::Plays::in_a_loop)});
  }
}

void LoopPlayer::update(Millis elapsed) {
  const float step =
      chosen_.fade == 0 ? 1 : static_cast<float>(elapsed) / static_cast<float>(chosen_.fade);
  for (Layer& layer : layers_) {
    const bool rises = layer.loop.file == chosen_.file;
    layer.level = std::clamp(layer.level + (rises ? step : -step), 0.F, 1.F);
    // Along a sine, two loops together stay as loud as one.
    const float share = std::sin(layer.level * std::numbers::pi_v<float> / 2);
    alSourcef(layer.stream->source(), AL_GAIN, gain_ * layer.loop.volume * share);
    alSourcef(layer.stream->source(), AL_PITCH, layer.loop.pitch);
    layer.stream->feed();
  }
  std::erase_if(layers_, [&](const Layer& layer) {
    return layer.level == 0 && layer.loop.file != chosen_.file;
  });
}

}  // namespace cardtree::gui
