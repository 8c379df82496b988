#include "cardtree/json.hpp"

#include <gmock/gmock.h>

namespace cardtree::test {
namespace {

using testing::HasSubstr;

std::string fault_in(std::string_view bytes) { return to_string(parse_json(bytes, "f").errors()); }

std::string as_utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8U : unit & 0xFFU);
    bytes += static_cast<char>(big_endian ? unit & 0xFFU : unit >> 8U);
  }
  return bytes;
}

}  // namespace

TEST(Json, ReadsFilesAsPeopleSaveThem) {
  const Json clean = Json::object({{"이름", Json::array({8, "x"})}});
  for (const std::string& bytes :
       {std::string{"\xEF\xBB\xBF{\"이름\": [8, \"x\"]}"},
        std::string{"// a\r\n{\"이름\": /* b */ [8.0, \"x\",], // c\r\n}\r\n// d"},
        as_utf16(u"\uFEFF{\"이름\": [8, \"x\"]}", false),
        as_utf16(u"\uFEFF{\"이름\": [8, \"x\"]}", true),
        std::string{"// \xC7\xD1\n{\"이름\": [8, \"x\"]}"},
        as_utf16(u"{\"이름\": [8, \"x\"]}", true), as_utf16(u"{\"이름\": [8e0, \"x\"]}", false)}) {
    const Result<Json> read = parse_json(bytes, "f");
    ASSERT_TRUE(read) << to_string(read.errors());
    EXPECT_EQ(*read, clean);
  }
}

TEST(Json, NamesTheCauseOfAFault) {
  EXPECT_THAT(fault_in("{“a”: 1}"), HasSubstr("f:1:2: error: curly quotes"));
  EXPECT_THAT(fault_in("{\"a\": \"\xC7\xD1\"}"), HasSubstr("legacy encoding"));
  EXPECT_THAT(fault_in("{\"a\": 1,\n \"a\": 2}"),
              HasSubstr("f:2:2: error: the key 'a' is repeated"));
  EXPECT_THAT(fault_in("{\"a\": [1"), HasSubstr("ends too soon"));
  EXPECT_THAT(fault_in("{'a': 1}"), HasSubstr("single quotes"));
  for (const char* bytes : {"", " ", "\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"}) {
    EXPECT_THAT(fault_in(bytes), HasSubstr("the file is empty"));
  }
  EXPECT_THAT(fault_in(std::string(100000, '[')), HasSubstr("limit of 96 levels"));
  EXPECT_THAT(fault_in(std::string((16U << 20U) + 1, ' ')), HasSubstr("limit of 16 MiB"));
}

TEST(Json, GivesThePlaceOfBadBytes) {
  EXPECT_THAT(fault_in("{\n\"a\": \"\xFF\"}"),
              HasSubstr("f:2:7: error: this text is not valid UTF-8"));
  for (const char16_t bad : {char16_t{0xD800}, char16_t{0xDC00}, char16_t{0}}) {
    for (const bool big_endian : {false, true}) {
      EXPECT_THAT(
          fault_in(as_utf16(std::u16string{u"\uFEFF{\n\"a\": \""} + bad + u"\"}", big_endian)),
          HasSubstr("f:2:7: error: the file's encoding is neither UTF-8 nor whole UTF-16"));
    }
  }
}

TEST(Json, CountsColumnsInCharactersAndPlacesTheCaretByWidth) {
  const Json json = *parse_json("{\"한글\": 12}", "f");
  EXPECT_EQ(to_string(Diagnostic{"no", json["한글"].where(), "try"}),
            "f:1:8: error: no\n    1 | {\"한글\": 12}\n      |          ^~\n      = try\n");
}

TEST(Json, TakesWholeNumbersHoweverTheyAreWritten) {
  for (const char* text : {"8", "8.0", "\"8\"", "0.8e1", "800e-2"}) {
    EXPECT_EQ(parse_json(text, "f")->integer(), 8) << text;
  }
  for (const char* text : {"8.5", "\"8x\"", "1e30", "true", "\"\"", "\".\""}) {
    EXPECT_EQ(parse_json(text, "f")->integer(), std::nullopt) << text;
  }
}

TEST(Json, WritesWhatItReads) {
  const Json json = Json::object(
      {{"a\"\\\n\x01", Json::array({true, {}, -1.5})}, {"long", std::string(120, 'x')}});
  for (const JsonLayout layout : {JsonLayout::compact, JsonLayout::readable}) {
    EXPECT_EQ(*parse_json(to_string(json, layout), "f"), json);
  }
}

}  // namespace cardtree::test
