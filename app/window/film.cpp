#include "app/window/film.hpp"

#include <fmt/core.h>

#include <string>
#include <utility>
#include <vector>

#include "core/base/file_batch.hpp"
#include "view/platform/system/process.hpp"

namespace cardtree::app {
namespace {

std::vector<std::string> ffmpeg_words(const Film& film, const std::filesystem::path& output) {
  // Without -xerror it exits with 0 when it cannot write the end of the file.
  std::vector<std::string> words{"ffmpeg",
                                 "-xerror",
                                 "-loglevel",
                                 "error",
                                 "-y",
                                 "-f",
                                 "rawvideo",
                                 "-pixel_format",
                                 "rgba",
                                 "-video_size",
                                 fmt::format("{}x{}", film.width, film.height),
                                 "-framerate",
                                 std::to_string(film.fps),
                                 "-i",
                                 "pipe:0"};
  if (film.format == FilmFormat::gif) {
    // One palette and a fixed dither, so that what stands still costs no bytes.
    words.insert(words.end(), {"-vf",
                               "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_"
                               "scale=5:diff_mode=rectangle",
                               "-f", "gif"});
  } else {
    words.insert(words.end(), {"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p",
                               "-movflags", "+faststart", "-f", "mp4"});
  }
  // The prefix keeps a name from being read as a flag or an address.
  words.push_back("file:" + output.string());
  return words;
}

}  // namespace

Result<void> write_film(const Film& film,
                        const std::function<std::optional<view::Pixels>()>& next_frame) {
  FileBatch batch;
  const Result<std::filesystem::path> draft = batch.add_empty(film.file);
  if (!draft) {
    return draft.errors();
  }
  const Result<bool> ran = platform::pipe_to_program(ffmpeg_words(film, *draft), [&] {
    std::optional<view::Pixels> frame = next_frame();
    return frame ? std::optional{std::move(frame->rgba)} : std::nullopt;
  });
  if (!ran) {
    return Diagnostic{.message = ran.errors().front().message,
                      .hint = "GIF and MP4 need ffmpeg on the PATH; PNG does not"};
  }
  if (!*ran) {
    return Diagnostic{"cannot write " + film.file.string() + ": ffmpeg failed"};
  }
  return batch.commit();
}

}  // namespace cardtree::app
