#pragma once

#include <cstdint>
#include <vector>

#include "view/assets/sound_file.hpp"

namespace cardtree::gui {

/// Gives an OpenAL buffer these samples of a file.
void fill_buffer(unsigned buffer, const view::SoundFile& file,
                 const std::vector<std::int16_t>& samples);

/// An OpenAL source that plays a file while it decodes it, a little ahead. It must not outlive the
/// context.
class SoundStream {
 public:
  enum class Plays : std::uint8_t { once, in_a_loop };

  /// It starts at the first `feed`.
  SoundStream(view::SoundFile file, Plays plays);
  SoundStream(const SoundStream&) = delete;
  SoundStream& operator=(const SoundStream&) = delete;
  ~SoundStream();

  [[nodiscard]] unsigned source() const { return source_; }
  /// Decodes at most half a second more. If the source has run dry, it starts it again. False once
  /// the whole file has been played.
  bool feed();

 private:
  view::SoundFile file_;
  Plays plays_;
  unsigned source_ = 0;
  std::vector<unsigned> buffers_;
  /// Those of `buffers_` that are not queued.
  std::vector<unsigned> spare_;
};

}  // namespace cardtree::gui
