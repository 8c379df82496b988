#include <gtest/gtest.h>

#include <cctype>
#include <set>
#include <sstream>

#include "app/cli/view_schemas.hpp"
#include "core/compiler/flow_forms.hpp"
#include "core/content/data.hpp"
#include "core/content/rule_schemas.hpp"
#include "core/testing/scenario.hpp"
#include "tests/manual/page.hpp"

namespace cardtree::test {
namespace {

/// The words that a page sets as code.
std::set<std::string> words_in_code(const std::string& page) {
  std::set<std::string> words;
  std::string word;
  bool in_code = false;
  for (const char c : read_page(page)) {
    if (std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '$') {
      word += c;
      continue;
    }
    if (in_code) {
      words.insert(word);
    }
    word.clear();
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
  std::vector schemas{&pack_header_schema(), &card_entry_schema(), &compiler::common_effect_keys(),
                      &map_schema()};
  for (const Section section : kRulesSections) {
    if (const Schema* schema = schema_of(section)) {
      schemas.push_back(schema);
    }
  }
  for (const Schema& form : compiler::flow_forms()) {
    schemas.push_back(&form);
  }
  expect_named(schemas, {"content.md", "effects.md", "rules.md", "runs.md"});
}

TEST(Reference, NamesEveryKeyOfTheView) {
  const ViewSchemas view = app::view_schemas();
  std::vector schemas{view.look};
  for (const auto& [section, schema] : view.sections) {
    schemas.push_back(schema);
  }
  expect_named(schemas, {"animation.md", "part-effects.md", "animation-expressions.md", "art.md",
                         "sound.md", "gauntlets.md"});
}

TEST(Reference, NamesEveryKeyOfATheme) {
  expect_named({app::view_schemas().theme}, {"themes.md", "theme-names.md"});
}

TEST(Reference, NamesEveryKeyOfAScenario) {
  expect_named({&scenario_file_schema()}, {"testing.md", "content.md", "runs.md"});
}

/// The rows of a page's tables whose first cell sets `id` as code.
std::string rows_about(const std::string& id, const std::string& page) {
  std::string rows;
  std::istringstream stream(page);
  for (std::string line; std::getline(stream, line);) {
    if (line.starts_with("| ") && line.find("`" + id + "`") < line.find(" |")) {
      rows += line;
    }
  }
  return rows;
}

TEST(Reference, GivesEveryDefinitionOfStdARowWithItsParametersAndResults) {
  const std::vector<std::filesystem::path> folders{CARDTREE_DATA_DIR "/starter"};
  const Result<Content> content = Content::load(folders, {.data_folder = CARDTREE_DATA_DIR});
  ASSERT_TRUE(content) << to_string(content.errors());
  const std::string page = read_page("std.md") + read_page("std-rooms.md");
  int definitions = 0;
  for (const Section section : kRulesSections) {
    for (const Definition* definition : content->all(section)) {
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
      const std::string rows = rows_about(definition->id, page);
      for (const std::string& name : names) {
        EXPECT_NE(rows.find("`" + name + "`"), std::string::npos)
            << "std.md lacks " << name << " in a row for " << definition->full_id;
      }
      ++definitions;
    }
  }
  EXPECT_GT(definitions, 80);
}

}  // namespace
}  // namespace cardtree::test
