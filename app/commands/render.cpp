#include <algorithm>
#include <cctype>
#include <charconv>

#include "app/cli/console.hpp"
#include "app/cli/playthrough.hpp"
#include "app/window/film.hpp"
#include "app/window/playthrough_painter.hpp"
#include "view/platform/offscreen_renderer.hpp"

namespace cardtree::app {
namespace {

constexpr int kSmallestSide = 16;
constexpr int kLargestSide = 8192;
/// A film holds its last picture for this long.
constexpr Millis kFilmRestMs = 700;
constexpr Millis kLongestFilmMs = Millis{30} * 60 * 1000;

struct RenderOptions {
  BattleOptions battle{};
  std::filesystem::path out{};
  std::optional<Millis> at{};
  std::optional<std::size_t> from{};
  std::string size = "1280x720";
  int fps = 25;

  void describe(Flags& flags) {
    battle.describe(flags);
    flags.add("--out", out, "The file to write: .png, .gif or .mp4").required();
    flags
        .add("--at", at, Millis{0}, Millis{1'000'000'000},
             "For a PNG, the time from the start of the last tree; without it, when all is at rest")
        .shown_as("MS");
    flags.add("--from", from,
              "For a film, the first tree to show: 0 is the battle's start; without it, the last");
    flags.add("--size", size, "The size in pixels; 1280x720 by default").shown_as("WxH");
    flags.add("--fps", fps, 1, 120,
              "A film's frames a second; 25 by default, and at most 50 in a GIF");
  }
};

std::optional<gui::Vec2> parse_size(std::string_view text) {
  const auto side = [](std::string_view digits) {
    int value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    const bool fits =
        end == digits.data() + digits.size() && value >= kSmallestSide && value <= kLargestSide;
    return fits ? static_cast<float>(value) : 0;
  };
  const std::size_t by = text.find_first_of("xX");
  const gui::Vec2 size{side(text.substr(0, by)),
                       by == std::string_view::npos ? 0 : side(text.substr(by + 1))};
  return size.x > 0 && size.y > 0 ? std::optional{size} : std::nullopt;
}

std::string lower_extension(const std::filesystem::path& file) {
  std::string extension = file.extension().string();
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char c) { return std::tolower(c); });
  return extension;
}

using RenderFrame = std::function<view::Pixels()>;

Result<void> render_still(const RenderOptions& options, Animator& animator,
                          const RenderFrame& render) {
  animator.seek(animator.tree_count() - 1, 0);
  if (options.at) {
    animator.advance(*options.at);
  } else {
    animator.skip();
  }
  return view::write_png(render(), options.out);
}

Result<void> render_film(const RenderOptions& options, const Film& film, Animator& animator,
                         const RenderFrame& render) {
  const std::size_t first = options.from.value_or(animator.tree_count() - 1);
  if (first >= animator.tree_count()) {
    return Diagnostic{"--from " + std::to_string(first) + " is past the last tree, which is " +
                      std::to_string(animator.tree_count() - 1)};
  }
  animator.seek(first, 0);
  const Millis length = animator.end() - animator.now() + kFilmRestMs;
  if (length > kLongestFilmMs) {
    return Diagnostic{"the film would be longer than the limit of 30 minutes"};
  }
  Millis frame = 0;
  Millis shown = 0;
  return write_film(film, [&]() -> std::optional<view::Pixels> {
    const Millis due = frame++ * 1000 / film.fps;
    animator.advance(due - std::exchange(shown, due));
    return due <= length ? std::optional{render()} : std::nullopt;
  });
}

Result<Exit> run_render(const RenderOptions& options) {
  const std::optional<gui::Vec2> size = parse_size(options.size);
  const std::string extension = lower_extension(options.out);
  const bool still = extension == ".png";
  if (!size) {
    return wrong_usage("--size takes WIDTHxHEIGHT, each from 16 to 8192, not '" + options.size +
                       "'");
  }
  if (!still && extension != ".gif" && extension != ".mp4") {
    return wrong_usage("--out takes a .png, .gif or .mp4 file, not '" + options.out.string() + "'");
  }
  if (still && options.from) {
    return wrong_usage("--from is for a .gif or .mp4; a .png takes --at");
  }

  const Result<Playthrough> played = play_through(options.battle);
  const Result<Looks> looks =
      played ? Looks::load(played->battle.encounter().content()) : played.errors();
  const auto opened = looks ? gui::OffscreenRenderer::open() : looks.errors();
  if (!opened) {
    return opened.errors();
  }
  report(looks->warnings());
  gui::OffscreenRenderer& offscreen = **opened;
  PlaythroughPainter scenes{*played, *looks,
                            options.battle.lang.empty() ? "en" : options.battle.lang};
  report(scenes.animator().warnings());
  const RenderFrame render = [&] {
    return offscreen.render(*size, [&](gui::Painter& painter) { scenes.paint(painter); });
  };
  const bool is_gif = extension == ".gif";
  const Film film{options.out, is_gif ? FilmFormat::gif : FilmFormat::mp4,
                  static_cast<int>(size->x), static_cast<int>(size->y),
                  is_gif ? std::min(options.fps, kMaxGifFps) : options.fps};
  const Result<void> written = still ? render_still(options, scenes.animator(), render)
                                     : render_film(options, film, scenes.animator(), render);
  report(offscreen.painter().take_warnings());
  if (!written) {
    return written.errors();
  }
  if (options.battle.json) {
    Json summary = summary_json(*played);
    summary.set("out", options.out.string());
    summary.set("draw_calls", offscreen.draw_calls());
    print_json(summary);
  }
  return Exit::success;
}

}  // namespace

Subcommand render_subcommand() {
  return make_subcommand<RenderOptions>(
      "render", "Draw a moment or a film of a battle, with no display",
      {"cardtree render sample --out start.png",
       "cardtree render sample --do end --at 600 --size 1920x1080 --out hit.png",
       "cardtree render sample --bot greedy --from 0 --out battle.mp4"},
      run_render);
}

}  // namespace cardtree::app
