#include "view/ui/screens/menu_entries.hpp"

#include <gmock/gmock.h>

#include "tests/support/loading.hpp"

namespace cardtree::test {
namespace {

TEST(MenuEntries, AGameThatBorrowsTheSamplesArtOffersOnlyItsOwnHeroesAndCards) {
  const Content content = load_folder("data/duel");
  const auto is_the_duels =
      testing::Pointee(testing::Field(&Definition::full_id, testing::StartsWith("duel:")));
  EXPECT_THAT(gui::heroes_for(content, *content.find(Section::battles, "duel")),
              testing::ElementsAre(is_the_duels, is_the_duels));

  const view::MenuStyle only_the_duel{
      .entries = {{.definition = content.find(Section::battles, "duel")}}};
  const auto cards = gui::codex_entries(content, only_the_duel, Section::cards);
  EXPECT_GE(cards.size(), 20U);
  EXPECT_THAT(cards, testing::Each(is_the_duels));
}

}  // namespace
}  // namespace cardtree::test
