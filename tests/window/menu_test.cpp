#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "app/window/studio.hpp"
#include "tests/support/process.hpp"
#include "tests/window/drill.hpp"
#include "view/ui/menu_screen.hpp"

namespace cardtree::test {
namespace {

// The workbench can reload a pack into this state while the window is open.
TEST(Menu, NamesTheFaultOfAGauntletWithUnknownIds) {
  const ScratchFolder folder;
  folder.write("pack.json", R"({"pack": {"id": "torn", "format": 1},
      "gauntlets": {"climb": {"battles": ["nowhere"], "heroes": ["nobody"]}}})");
  const std::array packs{folder.path()};
  const Content content = must(Content::load(packs, {.data_folder = CARDTREE_DATA_DIR}));

  const auto studio = must(app::Studio::open());
  const auto renderer = must(gui::Renderer::create());
  gui::PanelKit panels{studio->painter().fonts()};
  gui::Speaker speaker{gui::Speaker::Loopback{}};
  gui::Settings settings;
  gui::Desk desk{studio->painter(), *renderer, panels, speaker, settings};

  const gui::MenuScreen menu{desk, content, must(Looks::load(content)), {}, ""};
  EXPECT_THAT(menu.describe()["notice"].text(), testing::HasSubstr("nowhere"));
}

}  // namespace
}  // namespace cardtree::test
