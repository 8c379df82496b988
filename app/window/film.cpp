#include "app/window/film.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <string>
#include <vector>

namespace cardtree::app {
namespace {

std::vector<std::string> ffmpeg_words(const Film& film, const std::filesystem::path& output) {
  std::vector<std::string> words{"ffmpeg",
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

struct Encoder {
  pid_t process = 0;
  std::FILE* input = nullptr;
};

Result<Encoder> start_encoder(std::vector<std::string> words) {
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) {
    arguments[i] = words[i].data();
  }
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    return Diagnostic{fmt::format("cannot start ffmpeg: {}", std::strerror(errno))};
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  pid_t process = 0;
  const int error =
      posix_spawnp(&process, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  if (error != 0) {
    close(ends[1]);
    return Diagnostic{.message = fmt::format("cannot start ffmpeg: {}", std::strerror(error)),
                      .hint = "GIF and MP4 need ffmpeg on the PATH; PNG does not"};
  }
  return Encoder{process, fdopen(ends[1], "wb")};
}

/// Whether it took every frame and ended well.
bool feed_encoder(const Encoder& encoder,
                  const std::function<std::optional<view::Pixels>()>& next_frame) {
  const auto earlier_handler = std::signal(SIGPIPE, SIG_IGN);
  bool taken = true;
  for (auto frame = next_frame(); frame && taken; frame = next_frame()) {
    taken = std::fwrite(frame->rgba.data(), frame->rgba.size(), 1, encoder.input) == 1;
  }
  taken = std::fclose(encoder.input) == 0 && taken;
  static_cast<void>(std::signal(SIGPIPE, earlier_handler));
  int status = 0;
  return waitpid(encoder.process, &status, 0) == encoder.process && status == 0 && taken;
}

}  // namespace

Result<void> write_film(const Film& film,
                        const std::function<std::optional<view::Pixels>()>& next_frame) {
  const auto refuse = [&](const std::string& why) {
    return Diagnostic{"cannot write " + film.file.string() + ": " + why};
  };
  const std::filesystem::path partial = fmt::format("{}.{}.part", film.file.string(), getpid());
  if (std::FILE* probe = std::fopen(partial.c_str(), "wbx")) {
    static_cast<void>(std::fclose(probe));
  } else {
    return refuse(std::strerror(errno));
  }

  const Result<Encoder> encoder = start_encoder(ffmpeg_words(film, partial));
  const bool encoded = encoder && feed_encoder(*encoder, next_frame);
  std::error_code error;
  if (encoded) {
    std::filesystem::rename(partial, film.file, error);
    if (!error) {
      return {};
    }
  }
  std::error_code ignored;
  std::filesystem::remove(partial, ignored);
  return encoder ? Diagnostics{refuse(encoded ? error.message() : "ffmpeg failed")}
                 : encoder.errors();
}

}  // namespace cardtree::app
