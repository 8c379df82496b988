#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "docs/embedding/ripple.hpp"
#include "tests/manual/page.hpp"
#include "tests/view/support/viewer.hpp"

namespace cardtree::test {
namespace {

using testing::HasSubstr;

Content pack_with_native(const std::string& effect) {
  return load_pack(duel_sections("", R"({"parts": [{"ms": 100, "native": )" + effect + "}]}"));
}

TEST(NativeEffect, TheManualsExampleDrawsAtAnyTime) {
  const std::vector<CodeBlock> blocks = code_blocks("part-effects.md");
  EXPECT_THAT(blocks, testing::Contains(testing::Property(
                          &CodeBlock::text, testing::Eq(read_page("embedding/ripple.hpp")))));

  const Content content =
      pack_with_native(R"({"name": "ripple", "with": {"radius": 80}, "on": "target"})");
  std::vector<Ring> rings;
  const Looks looks = must(Looks::load_with(content, {ripple(rings)}));
  EXPECT_THAT(looks.warnings(), testing::IsEmpty());
  Opening opening = must(Battle::start(must(Encounter::link(content, "duel")), 0));
  Animator animator{looks, opening.battle.encounter(), opening.before};
  animator.push(opening.tree);
  animator.push(must(opening.battle.apply(must(parse_commands("play test 0")).at(0))));
  EffectPlayer player{animator};
  for (const Millis time : {300, 400, 100}) {
    animator.seek(1, time);
    player.draw();
  }
  ASSERT_EQ(rings.size(), 2U);
  EXPECT_EQ(rings[0].unit, kEnemy);
  EXPECT_FLOAT_EQ(rings[0].radius, 60);
  EXPECT_FLOAT_EQ(rings[1].radius, 20);
}

TEST(NativeEffect, WrongNamesAreWarningsAndTheBattleGoesOn) {
  std::vector<Ring> rings;
  const auto warnings_for = [&](const std::string& effect) {
    return to_string(must(Looks::load_with(pack_with_native(effect), {ripple(rings)})).warnings());
  };
  EXPECT_THAT(warnings_for(R"("riple")"), HasSubstr("did you mean 'ripple'?"));
  EXPECT_THAT(warnings_for(R"({"name": "ripple", "with": {"radios": 1}})"),
              HasSubstr("has no parameter 'radios'"));

  PartViewer without{R"({"ms": 100, "native": "ripple"})"};
  without.seek(50);
  EffectPlayer{without.animator}.draw();
  EXPECT_THAT(without.spans("cast"), testing::ElementsAre("0-100"));
}

TEST(NativeEffect, NeedsAFunctionAndAnIdOfItsOwn) {
  std::vector<Ring> rings;
  const Content content = pack_with_native(R"("ripple")");
  EXPECT_THAT(to_string(Looks::load_with(content, {{.id = "ripple"}}).errors()),
              HasSubstr("needs 'draw'"));
  EXPECT_THAT(to_string(Looks::load_with(content, {ripple(rings), ripple(rings)}).errors()),
              HasSubstr("two native effects"));
}

}  // namespace
}  // namespace cardtree::test
