#include <gtest/gtest.h>

#include <cctype>
#include <set>

#include "app/cli/view_shapes.hpp"
#include "core/content/rule_shapes.hpp"
#include "core/language/flow_forms.hpp"
#include "core/testing/scenario.hpp"
#include "tests/manual/page.hpp"

namespace cardtree::test {
namespace {

/// The words that a page sets as code, or gives first in brackets after an action.
std::set<std::string> words_in_code(const std::string& page) {
  std::set<std::string> words;
  std::string word;
  bool in_code = false;
  char before = ' ';
  for (const char c : read_page(page)) {
    if (std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '$') {
      word += c;
      continue;
    }
    if (in_code || before == '(') {
      words.insert(word);
    }
    word.clear();
    before = c;
    in_code = in_code != (c == '`');
  }
  return words;
}

void expect_named(const Shape& shape, const std::set<std::string>& words,
                  std::set<const Shape*>& seen) {
  if (!seen.insert(&shape).second) {
    return;
  }
  for (const Key& key : shape.keys) {
    EXPECT_TRUE(words.contains(std::string(key.name))) << key.name << " of " << shape.name;
    if (key.shape != nullptr) {
      expect_named(*key.shape, words, seen);
    }
  }
}

void expect_named(const std::vector<const Shape*>& shapes, const std::vector<std::string>& pages) {
  std::set<std::string> words;
  for (const std::string& page : pages) {
    words.merge(words_in_code(page));
  }
  std::set<const Shape*> seen;
  for (const Shape* shape : shapes) {
    expect_named(*shape, words, seen);
  }
}

TEST(Reference, NamesEveryKeyOfTheRules) {
  std::vector shapes{&pack_header_shape(), &card_entry_shape(), &common_effect_keys()};
  for (int section = 0; section < static_cast<int>(Section::animations); ++section) {
    shapes.push_back(shape_of(static_cast<Section>(section)));
  }
  for (const Shape& form : flow_forms()) {
    shapes.push_back(&form);
  }
  expect_named(shapes, {"content.md"});
}

TEST(Reference, NamesEveryKeyOfTheView) {
  const ViewShapes view = app::view_shapes();
  std::vector shapes{view.look};
  for (const auto& [section, shape] : view.sections) {
    shapes.push_back(shape);
  }
  expect_named(shapes, {"animation.md", "playing.md"});
}

TEST(Reference, NamesEveryKeyOfAScenario) {
  expect_named({&scenario_file_shape()}, {"testing.md", "content.md"});
}

TEST(Reference, NamesEveryDefinitionOfStdWithItsParametersAndResults) {
  const std::vector<std::filesystem::path> folders{CARDTREE_DATA_DIR "/starter"};
  const Result<Content> content = Content::load(folders, {.data_folder = CARDTREE_DATA_DIR});
  ASSERT_TRUE(content) << to_string(content.errors());
  const std::set<std::string> words = words_in_code("content.md");
  for (int section = 0; section < static_cast<int>(Section::animations); ++section) {
    for (const Definition* definition : content->all(static_cast<Section>(section))) {
      if (definition->pack->id != "std") {
        continue;
      }
      std::vector<std::string> names{definition->id};
      for (const Json& parameter : definition->body["params"].items()) {
        names.push_back((parameter.is_object() ? parameter["name"] : parameter).text());
      }
      for (const Json::Member& result : definition->body["results"].members()) {
        names.push_back(result.key);
      }
      for (const std::string& name : names) {
        EXPECT_TRUE(words.contains(name)) << name << " of " << definition->full_id;
      }
    }
  }
}

}  // namespace
}  // namespace cardtree::test
