#include "view/platform/sound_stream.hpp"

#include <AL/al.h>

#include <algorithm>
#include <utility>

namespace cardtree::gui {
namespace {

/// A browser plays each piece apart. A tenth of a second is whole samples at every usual rate.
constexpr int kPiecesInASecond = 10;
/// Two seconds are queued, so that loading a battle does not interrupt the music.
constexpr int kQueuedPieces = 20;
constexpr int kPiecesInAFeed = 5;

ALint source_value(ALuint source, ALenum name) {
  ALint value = 0;
  alGetSourcei(source, name, &value);
  return value;
}

}  // namespace

void fill_buffer(unsigned buffer, const view::SoundFile& file,
                 const std::vector<std::int16_t>& samples) {
  alBufferData(buffer, file.channels() == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, samples.data(),
               static_cast<ALsizei>(samples.size() * sizeof(std::int16_t)), file.rate());
}

SoundStream::SoundStream(view::SoundFile file, Plays plays)
    : file_(std::move(file)), plays_(plays), buffers_(kQueuedPieces) {
  alGenSources(1, &source_);
  alGenBuffers(kQueuedPieces, buffers_.data());
  spare_ = buffers_;
}

SoundStream::~SoundStream() {
  alSourceStop(source_);
  alDeleteSources(1, &source_);
  alDeleteBuffers(kQueuedPieces, buffers_.data());
}

bool SoundStream::feed() {
  // Read first: a source that stops during this call would play its old buffers again.
  const bool was_playing = source_value(source_, AL_SOURCE_STATE) == AL_PLAYING;
  for (ALint played = source_value(source_, AL_BUFFERS_PROCESSED); played > 0; --played) {
    alSourceUnqueueBuffers(source_, 1, &spare_.emplace_back());
  }
  const auto frames = static_cast<std::size_t>(std::max(1, file_.rate() / kPiecesInASecond));
  const std::size_t wanted = frames * static_cast<std::size_t>(file_.channels());
  for (int fed = 0; fed < kPiecesInAFeed && !spare_.empty(); ++fed) {
    std::vector<std::int16_t> piece = file_.read(frames);
    while (plays_ == Plays::in_a_loop && piece.size() < wanted) {
      file_.rewind();
      const auto more = file_.read(frames - piece.size() * frames / wanted);
      if (more.empty()) {
        break;
      }
      piece.insert(piece.end(), more.begin(), more.end());
    }
    if (piece.empty()) {
      break;
    }
    fill_buffer(spare_.back(), file_, piece);
    alSourceQueueBuffers(source_, 1, &spare_.back());
    spare_.pop_back();
  }
  const bool has_more = spare_.size() < buffers_.size();
  if (has_more && !was_playing) {
    alSourcePlay(source_);
  }
  return has_more;
}

}  // namespace cardtree::gui
