// Seeking late in a 100-turn replay against seeking early, and scrolling a huge tree against a
// small.
#include <benchmark/benchmark.h>

#include "core/base/generator.hpp"
#include "tests/editing/open_editor.hpp"
#include "view/platform/headless.hpp"
#include "view/workbench/tree_panel.hpp"

namespace cardtree::test {
namespace {

constexpr int kTurns = 100;
constexpr std::size_t kCommandsInATurn = 3;

Recording long_battle(const Yard& yard) {
  yard.edit(R"("post": { "hp": 40)", R"("post": { "hp": 4000)");
  Recording recording = yard.record("drill");
  for (int turn = 0; turn < kTurns; ++turn) {
    give(recording, "play jab 0; play hail; end");
  }
  return recording;
}

/// Jumps about within ten turns, and lays out the picture of each moment.
void seek_in_ten_turns_from(benchmark::State& state) {
  const Yard yard;
  view::Editor editor = open_editor(yard, long_battle(yard));
  view::Stage stage{editor.animator()};
  const std::size_t first = 1 + kCommandsInATurn * static_cast<std::size_t>(state.range(0) - 1);
  const Millis start = editor.animator().start_of(first);
  const Millis span = editor.animator().start_of(first + 10 * kCommandsInATurn - 1) - start;
  Generator dice{1};
  for ([[maybe_unused]] auto _ : state) {
    editor.seek(start + dice.below(static_cast<std::uint32_t>(span)));
    benchmark::DoNotOptimize(stage.draw());
  }
}
BENCHMARK(seek_in_ten_turns_from)->Arg(1)->Arg(kTurns - 9)->Unit(benchmark::kMicrosecond);

/// One frame of the trees' panel, while the wheel turns.
void scroll_a_tree_of(benchmark::State& state) {
  const Yard yard;
  view::Editor editor = open_editor(yard, R"(sandbox {"effects": [{"block": 1}], "repeat": )" +
                                              std::to_string(state.range(0)) + "}");
  const auto gl = test::must(gui::HeadlessContext::create());
  const auto renderer = test::must(gui::Renderer::create());
  gui::Painter painter{test::must(gui::Fonts::find())};
  gui::ImGuiLayer imgui{painter, *renderer};
  gui::AudioDevice audio{gui::AudioDevice::Loopback{}};
  gui::Settings settings;
  gui::ScreenStack screens;
  gui::UiContext ui{painter, *renderer, imgui, audio, settings, screens};
  gui::workbench::PanelContext context{editor, ui, {editor.workspace().content(), "en"}};
  context.selection = view::ActionRef{1, first_node(editor.animator().tree(1), "block")};
  gui::workbench::TreePanel trees;

  ImGuiIO& io = ImGui::GetIO();
  imgui.prepare(gui::kStage.size(), 1, 1);
  io.ConfigFlags &= ~ImGuiConfigFlags_NavEnableKeyboard;  // As in the workbench.
  io.Fonts->Build();
  io.DisplaySize = {gui::kStage.w, gui::kStage.h};
  io.MousePos = {100, 300};
  const auto frame = [&](float wheel) {
    io.MouseWheel = wheel;
    context.points = Json::object();
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(io.DisplaySize);
    ImGui::Begin("trees");
    trees.draw(context);
    ImGui::End();
    ImGui::Render();
  };
  frame(0);
  Generator dice{1};
  for ([[maybe_unused]] auto _ : state) {
    frame(static_cast<float>(state.range(0)) * (static_cast<float>(dice.below(201)) - 100) / 1000);
  }
  state.counters["nodes"] = static_cast<double>(editor.animator().tree(1).nodes.size());
}
BENCHMARK(scroll_a_tree_of)->Arg(100)->Arg(99'999)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace cardtree::test

BENCHMARK_MAIN();
