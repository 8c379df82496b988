// Finds the frame of the sample game with the most quads, and counts its draw calls and, under
// callgrind, the instructions that it takes to advance, lay out and paint.

#include <fmt/core.h>

#include <string>

#include "core/session/local_session.hpp"
#include "tests/support/process.hpp"
#include "tests/window/drill.hpp"
#include "view/platform/offscreen_renderer.hpp"
#include "view/ui/battle/battle_controller.hpp"

namespace cardtree::test {
namespace {

constexpr int kMostDrawCalls = 16;
constexpr long long kMostInstructions = 2'000'000;
constexpr Millis kFrameMs = 40;
constexpr gui::Vec2 kScreen{1920, 1080};

const Looks& sample_looks() {
  static const Looks looks = must(Looks::load(sample_content()));
  return looks;
}

/// A random player's battle from a full hand, with the first enemy's tooltip open.
class Show {
 public:
  explicit Show(const std::string& battle)
      : session_(must(Recording::start(must(Encounter::link(sample_content(), battle)), 1))),
        controller_(session_, settings_, {sample_content(), sample_looks()}) {
    session_.request(must(parse_command(R"(sandbox {"draw": 10})")));
    const gui::Region* enemy =
        controller_.layout().region_of(gui::Widget::of(UnitId{Side::enemy, 0}));
    controller_.handle({.kind = gui::Input::Kind::move, .at = enemy->rect.centre()});
  }

  /// Gives the next command if one is due. False once it is all over.
  bool go_on() {
    const std::optional<Command> command =
        controller_.idle() ? bot_.next(session_.seen()) : std::nullopt;
    if (command) {
      session_.request(*command);
    }
    return command || !controller_.idle();
  }

  void frame(gui::Painter& painter) {
    controller_.update(kFrameMs);
    controller_.paint(painter);
  }

 private:
  gui::Settings settings_;
  LocalSession session_;
  gui::BattleController controller_;
  Bot bot_{{}, 1};
};

[[gnu::noinline]] void measured_frame(Show& show, gui::Painter& painter) {
  painter.canvas().begin(kScreen);
  show.frame(painter);
}

void play_up_to(Show& show, int frames, gui::Painter& painter) {
  for (int frame = 0; show.go_on() && frame < frames; ++frame) {
    painter.canvas().begin(kScreen);
    show.frame(painter);
  }
}

struct Busiest {
  std::string battle{};
  int frame = 0;
  std::size_t quads = 0;
  /// The most of any frame, were it drawn.
  std::size_t batches = 0;
};

Busiest find_busiest() {
  gui::Painter painter{must(gui::Fonts::find())};
  Busiest busiest;
  for (const Definition* battle : sample_content().all(Section::battles)) {
    Show show{battle->id};
    for (int frame = 0; show.go_on(); ++frame) {
      measured_frame(show, painter);
      painter.canvas().atlas().take_uploads();
      busiest.batches = std::max(busiest.batches, painter.canvas().batches().size());
      if (const std::size_t quads = painter.canvas().vertices().size() / 4; quads > busiest.quads) {
        busiest = {battle->id, frame, quads, busiest.batches};
      }
    }
  }
  return busiest;
}

int draw_calls_of(const Busiest& busiest) {
  const auto offscreen = must(gui::OffscreenRenderer::open());
  Show show{busiest.battle};
  play_up_to(show, busiest.frame, offscreen->painter());
  offscreen->render(kScreen, [&](gui::Painter& painter) { show.frame(painter); });
  return offscreen->draw_calls();
}

/// Runs under callgrind. The frame is painted once beforehand, so that its pictures are on the
/// atlas.
void play_for_callgrind(const std::string& battle, int frame) {
  gui::Painter painter{must(gui::Fonts::find())};
  Show rehearsal{battle};
  play_up_to(rehearsal, frame + 1, painter);
  Show show{battle};
  play_up_to(show, frame, painter);
  measured_frame(show, painter);
}

long long instructions_of(const Busiest& busiest, const std::string& self) {
  const ScratchFolder folder;
  const Finished run =
      run_process({"valgrind", "--tool=callgrind", "--toggle-collect=*::measured_frame*",
                   "--callgrind-out-file=" + (folder.path() / "out").string(), self, busiest.battle,
                   std::to_string(busiest.frame)});
  const std::string_view mark = "Collected : ";
  const std::size_t found = run.err.find(mark);
  if (run.status != 0 || found == std::string::npos) {
    throw std::runtime_error("callgrind failed: " + run.err);
  }
  return std::stoll(run.err.substr(found + mark.size()));
}

}  // namespace
}  // namespace cardtree::test

int main(int argc, char** argv) {
  using namespace cardtree::test;
  if (argc == 3) {
    play_for_callgrind(argv[1], std::stoi(argv[2]));
    return 0;
  }
  const Busiest busiest = find_busiest();
  const int calls = draw_calls_of(busiest);
  const long long instructions = instructions_of(busiest, argv[0]);
  fmt::print("busiest frame: {} quads, in frame {} of '{}'\n", busiest.quads, busiest.frame,
             busiest.battle);
  fmt::print("draw calls: {}, and {} in the worst of all frames; at most {}\n", calls,
             busiest.batches, kMostDrawCalls);
  fmt::print("instructions outside GL: {}; at most {}\n", instructions, kMostInstructions);
  const bool passed = std::max<std::size_t>(calls, busiest.batches) <= kMostDrawCalls &&
                      instructions > 0 && instructions <= kMostInstructions;
  fmt::print("{}\n", passed ? "ok" : "FAILED");
  return passed ? 0 : 1;
}
