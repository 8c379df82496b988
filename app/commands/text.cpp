#include "cardtree/text.hpp"

#include <algorithm>
#include <array>

#include "app/cli/console.hpp"
#include "app/cli/options.hpp"
#include "core/content/schema.hpp"
#include "core/output/description.hpp"
#include "core/text/check_texts.hpp"

namespace cardtree::app {
namespace {

constexpr std::array kDescribedSections{Section::cards,     Section::relics,   Section::potions,
                                        Section::abilities, Section::statuses, Section::keywords,
                                        Section::heroes,    Section::enemies,  Section::actions};

struct TextOptions {
  std::vector<std::string> ids{};
  std::vector<std::filesystem::path> packs{};
  std::string lang = "en";
  int level = 0;
  bool json = false;

  void describe(Flags& flags) {
    flags.add("ID", ids, "What to describe, from any pack; without it, all of the last pack");
    add_pack_flag(flags, packs);
    flags.add("--level", level, 0, 1000, "Describe cards as upgraded this many times");
    add_lang_flag(flags, lang);
    add_json_flag(flags, json);
  }
};

Diagnostic unknown_id(const Content& content, const std::string& id) {
  std::vector<std::string_view> known;
  for (const Section section : kDescribedSections) {
    for (const Definition* definition : content.all(section)) {
      known.emplace_back(definition->id);
    }
  }
  return {.message = "nothing that has a text has the id '" + id + "'", .hint = suggest(id, known)};
}

Result<std::vector<const Definition*>> subjects(const Content& content,
                                                const std::vector<std::string>& ids) {
  std::vector<const Definition*> found;
  for (const std::string& id : ids) {
    const std::size_t before = found.size();
    for (const Section section : kDescribedSections) {
      if (const Definition* definition = content.find(section, id)) {
        found.push_back(definition);
      }
    }
    if (found.size() == before) {
      return unknown_id(content, id);
    }
  }
  if (ids.empty()) {
    const Pack* last = content.packs().back();
    for (const Section section : kDescribedSections) {
      std::ranges::copy_if(content.all(section), std::back_inserter(found),
                           [&](const Definition* each) { return each->pack == last; });
    }
  }
  return found;
}

std::string line_of(const Json& entry) {
  const std::string& amount = entry["amount"].text();
  const std::string& text = entry["text"].text();
  return entry["name"].text() + (amount.empty() ? "" : " (" + amount + ")") +
         (text.empty() ? "" : ": " + text) + "\n";
}

void print_entries(const Json& entries) {
  std::string section;
  for (const Json& entry : entries.items()) {
    if (entry["section"].text() != section) {
      print((section.empty() ? "" : "\n") + entry["section"].text() + "\n");
      section = entry["section"].text();
    }
    print("  " + line_of(entry));
    for (const Json& move : entry["moves"].items()) {
      print("    " + line_of(move));
    }
  }
}

Result<Exit> run_text(const TextOptions& options) {
  const Result<Content> content = load_packs(options.packs);
  if (!content) {
    return content.errors();
  }
  if (const Result<void> known = check_language(*content, options.lang); !known) {
    return known.errors();
  }
  const Diagnostics faults = text::check_written_texts(*content);
  if (has_errors(faults)) {
    return faults;
  }
  const Result<std::vector<const Definition*>> definitions = subjects(*content, options.ids);
  if (!definitions) {
    return definitions.errors();
  }
  const Writer writer(*content, options.lang);
  Json entries = Json::array();
  for (const Definition* definition : *definitions) {
    entries.push(description_json(writer, *definition, options.level));
  }
  if (options.json) {
    print_json(Json::object({{"language", options.lang}, {"definitions", entries}}));
  } else {
    print_entries(entries);
  }
  return Exit::success;
}

}  // namespace

Subcommand text_subcommand() {
  return make_subcommand<TextOptions>(
      "text", "Print the text of a pack's cards, relics, statuses and moves",
      {"cardtree text --pack my_pack --lang ko", "cardtree text vulnerable"}, run_text);
}

}  // namespace cardtree::app
