#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/process.hpp"
#include "tests/window/drill.hpp"
#include "view/platform/offscreen_renderer.hpp"
#include "view/ui/screens/menu_screen.hpp"

namespace cardtree::test {
namespace {

// The workbench can reload a pack into this state while the window is open.
TEST(Menu, NamesTheFaultOfAGauntletWithUnknownIds) {
  const ScratchFolder folder;
  folder.write("pack.json", R"({"pack": {"id": "torn", "format": 1},
      "gauntlets": {"climb": {"battles": ["nowhere"], "heroes": ["nobody"]}}})");
  const std::array packs{folder.path()};
  const Content content = must(Content::load(packs, {.data_folder = CARDTREE_DATA_DIR}));

  const auto offscreen = must(gui::OffscreenRenderer::open());
  const auto renderer = must(gui::Renderer::create());
  gui::ImGuiLayer imgui{offscreen->painter(), *renderer};
  gui::AudioDevice audio{gui::AudioDevice::Loopback{}};
  gui::Settings settings;
  gui::ScreenStack screens;
  gui::UiContext ui{offscreen->painter(), *renderer, imgui, audio, settings, screens};

  const gui::MenuScreen menu{ui, content, must(Looks::load(content)), {}, "", {}};
  EXPECT_THAT(menu.describe()["notice"].text(), testing::HasSubstr("nowhere"));
}

}  // namespace
}  // namespace cardtree::test
