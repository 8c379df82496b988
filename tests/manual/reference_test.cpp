#include <gtest/gtest.h>

#include <cctype>
#include <set>

#include "app/cli/view_schemas.hpp"
#include "core/compiler/flow_forms.hpp"
#include "core/content/rule_schemas.hpp"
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

void expect_named(const Schema& schema, const std::set<std::string>& words,
                  std::set<const Schema*>& seen) {
  if (!seen.insert(&schema).second) {
    return;
  }
  for (const Key& key : schema.keys) {
    EXPECT_TRUE(words.contains(std::string(key.name))) << key.name << " of " << schema.name;
    if (key.schema != nullptr) {
      expect_named(*key.schema, words, seen);
    }
  }
}

void expect_named(const std::vector<const Schema*>& schemas,
                  const std::vector<std::string>& pages) {
  std::set<std::string> words;
  for (const std::string& page : pages) {
    words.merge(words_in_code(page));
  }
  std::set<const Schema*> seen;
  for (const Schema* schema : schemas) {
    expect_named(*schema, words, seen);
  }
}

TEST(Reference, NamesEveryKeyOfTheRules) {
  std::vector schemas{&pack_header_schema(), &card_entry_schema(), &compiler::common_effect_keys()};
  for (int section = 0; section < static_cast<int>(Section::animations); ++section) {
    schemas.push_back(schema_of(static_cast<Section>(section)));
  }
  for (const Schema& form : compiler::flow_forms()) {
    schemas.push_back(&form);
  }
  expect_named(schemas, {"content.md"});
}

TEST(Reference, NamesEveryKeyOfTheView) {
  const ViewSchemas view = app::view_schemas();
  std::vector schemas{view.look};
  for (const auto& [section, schema] : view.sections) {
    schemas.push_back(schema);
  }
  expect_named(schemas, {"animation.md", "playing.md"});
}

TEST(Reference, NamesEveryKeyOfAScenario) {
  expect_named({&scenario_file_schema()}, {"testing.md", "content.md"});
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
