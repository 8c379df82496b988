#include "core/base/json_edit.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "core/base/generator.hpp"
#include "tests/support/loading.hpp"
#include "tests/support/process.hpp"

namespace cardtree::test {
namespace {

template <typename Change>
std::string text_after(std::string_view before, const Change& change) {
  const Json old = must(parse_json(before, "f"));
  Json wanted = old;
  change(wanted);
  return edited_text(old, wanted);
}

TEST(JsonEdit, AddsAKeyInTheLayoutOfItsSiblings) {
  for (const auto& [before, after] : {
           std::pair{"{}", R"({ "n": 1 })"},
           {R"({ "a": 0 })", R"({ "a": 0, "n": 1 })"},
           {"{\n  \"a\": 0 // why\n}", "{\n  \"a\": 0, // why\n  \"n\": 1\n}"},
           {"{\r\n\t\"a\": 0,\r\n}", "{\r\n\t\"a\": 0,\r\n\t\"n\": 1,\r\n}"},
           {"{\n  \"a\": 0 }", "{\n  \"a\": 0,\n  \"n\": 1 }"},
           {"{\n  \"a\": 0 // a, b\n  ,\n}", "{\n  \"a\": 0 // a, b\n  ,\n  \"n\": 1,\n}"},
           {"{ // none\n}", "{ // none\n  \"n\": 1\n}"},
           {R"({"m": 1.50, "n": /* old */ 250})", R"({"m": 1.50, "n": /* old */ 1})"},
       }) {
    EXPECT_EQ(text_after(before, [](Json& json) { set_at(json, JsonPath{"n"}, 1); }), after);
  }
}

constexpr std::string_view kCommentedList = "[\n  // above\n  1, // one\n  2 // two\n]";

TEST(JsonEdit, AnItemThatMovesTakesItsComments) {
  EXPECT_EQ(text_after(kCommentedList, [](Json& json) { std::ranges::reverse(json.items()); }),
            "[\n  2, // two\n  // above\n  1 // one\n]");
}

TEST(JsonEdit, ARemovedItemLeavesTheLinesAboveIt) {
  const auto drop_first = [](Json& json) { json.items().erase(json.items().begin()); };
  EXPECT_EQ(text_after(kCommentedList, drop_first), "[\n  // above\n  2 // two\n]");
  EXPECT_EQ(text_after("[1, 2, 3]", drop_first), "[2, 3]");
  EXPECT_EQ(text_after("[\n  // above\n  1]", drop_first), "[\n  // above\n  ]");
}

TEST(JsonEdit, AnyEditOfAnyLayoutReadsBackAsWanted) {
  const std::vector<std::string> gaps{"", " ", "\n  ", "\r\n", " /* a, ] */ ", " // b, /*\n"};
  Generator dice{1};
  const auto gap = [&] { return gaps[dice.below(6)]; };
  for (int round = 0; round < 500; ++round) {
    std::string before = "[" + gap();
    for (std::uint32_t left = dice.below(4); left > 0; --left) {
      before += gap() + "{" + gap() + R"("a":)" + std::to_string(left) + gap() + "}" + gap();
      before += left > 1 || dice.below(2) == 0 ? "," + gap() : "";
    }
    const Json old = must(parse_json(before + "]", "f"));
    Json wanted = old;
    std::erase_if(wanted.items(), [&](const Json&) { return dice.below(3) == 0; });
    wanted.push(Json::object());
    std::swap(wanted.items().back(), wanted.items().front());
    wanted.items().back().set(dice.below(2) == 0 ? "a" : "b", "//");
    const std::string after = edited_text(old, wanted);
    const Result<Json> read = parse_json(after, "f");
    ASSERT_TRUE(read && *read == wanted) << before << "]\nbecame\n" << after;
  }
}

TEST(JsonEdit, KeepsTheEncodingAndRefusesAFileThatHasChanged) {
  using namespace std::string_literals;
  const ScratchFolder folder;
  for (const auto& [before, after] : {std::pair{"[1]"s, "[\"\xC3\xA9\"]"s},
                                      {"\xEF\xBB\xBF[1]"s, "\xEF\xBB\xBF[\"\xC3\xA9\"]"s},
                                      {"\xFF\xFE[\0"
                                       "1\0]\0"s,
                                       "\xFF\xFE[\0\"\0\xE9\0\"\0]\0"s},
                                      {"\xFE\xFF\0[\0"
                                       "1\0]"s,
                                       "\xFE\xFF\0[\0\"\0\xE9\0\"\0]"s}}) {
    const auto file = folder.write("f.json", before);
    EXPECT_EQ(must(edited_bytes(file, "[1]", "[\"\xC3\xA9\"]")), after);
    EXPECT_FALSE(edited_bytes(file, "[2]", "[3]"));
  }
}

}  // namespace
}  // namespace cardtree::test
