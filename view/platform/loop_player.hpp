#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "view/assets/soundtrack.hpp"
#include "view/platform/sound_stream.hpp"

namespace cardtree::gui {

/// Plays one loop at a time, and cross-fades from each to the next.
class LoopPlayer {
 public:
  /// Gives nothing for a file that cannot be played.
  using Open = std::function<std::optional<view::SoundFile>(const std::filesystem::path&)>;

  /// A loop that is playing already, or still fading out, goes on from where it is.
  void choose(const view::Loop& loop, const Open& open);
  /// Tries the chosen loop again, if it could not be opened.
  void look_again(const Open& open) { choose(std::exchange(chosen_, {}), open); }
  void set_gain(float gain) { gain_ = gain; }
  /// Moves the fades on by `elapsed`, and feeds the streams.
  void update(Millis elapsed);
  /// Stops at once.
  void clear() { layers_.clear(); }

 private:
  struct Layer {
    view::Loop loop{};
    std::unique_ptr<SoundStream> stream{};
    /// How far it has faded in, from 0 to 1.
    float level = 0;
  };

  /// The chosen loop, and those that are fading out.
  std::vector<Layer> layers_;
  view::Loop chosen_;
  float gain_ = 1;
};

}  // namespace cardtree::gui
