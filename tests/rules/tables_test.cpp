#include <gmock/gmock.h>

#include "core/compiler/expressions.hpp"
#include "core/rules/listing.hpp"
#include "core/rules/verb_table.hpp"
#include "tests/support/duel.hpp"

namespace cardtree::test {
namespace {

/// Whether std has a text whose key is `head`, alone or followed by one of `ends`.
bool std_has_words(const std::string& head, std::string_view ends) {
  static const Content kStd = *load_sections("");
  return std::ranges::any_of(kStd.all(Section::texts), [&](const Definition* text) {
    const std::size_t end = text->id.find(head) + head.size();
    return text->id.find(head) != std::string::npos &&
           (end == text->id.size() || ends.find(text->id[end]) != std::string_view::npos);
  });
}

}  // namespace

TEST(Tables, EveryVerbThatAnEffectCanNameHasWords) {
  for (const rules::Verb& verb : rules::verbs::kTable) {
    EXPECT_TRUE(&verb.run == rules::verbs::engine_only || verb.only_heard ||
                std_has_words("do " + std::string{verb.id}, ":"))
        << "add \"do " << verb.id << "\" to data/std/texts_effects.json";
  }
}

TEST(Tables, EveryFunctionHasWords) {
  for (const std::string_view name : compiler::function_names()) {
    EXPECT_TRUE(std_has_words(" " + std::string{name}, "("))
        << "add \"value " << name << "(...)\" to data/std/texts_values.json";
  }
}

TEST(Listing, ShowsWhatTheOptimiserLeft) {
  const Duel duel{{.effects = R"x([{"attack": "2 * 3 + min(block, 4)"},
                                   {"if": "target.status.weak > 1", "then": [{"draw": "1 + 1"}]},
                                   {"for": "hand.where(it.cost == 0)", "effects": [{"discard": "it"}]}])x"}};
  EXPECT_THAT(rules::listing(duel.battle.encounter().program()), testing::HasSubstr(R"(card try
  attack amount=(plus 6 (least (local_unit_slot frame#0 block) (constant 4))) to=frame#1  [fast]
  if (more_than 1 (local_unit_slot frame#1 weak))  [fast]
    draw amount=2 to=frame#0  [fast]
  for (where frame#13 (zone_cards hand (local frame#0)) (equal_to 0 (card_cost (local frame#13)))) as=frame#14  [fast]
    discard card=(local frame#14)  [fast]
)"));
}

}  // namespace cardtree::test
