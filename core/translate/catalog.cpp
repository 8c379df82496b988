#include "core/translate/catalog.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <utility>

#include "core/base/json_reader.hpp"
#include "core/content/data.hpp"
#include "core/content/pack_folders.hpp"
#include "core/content/stray_files.hpp"
#include "core/text/grammar.hpp"
#include "core/translate/notes.hpp"
#include "core/translate/phrases.hpp"
#include "core/translate/usage.hpp"

namespace cardtree::translate {
namespace {

bool starts_with_any(std::string_view key, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts,
                             [&](std::string_view start) { return key.starts_with(start); });
}

class CatalogMaker {
 public:
  CatalogMaker(const Content& content, const ViewSchemas& view, const std::string& language)
      : content_(content),
        view_(view),
        language_(content, language),
        english_(content, content, text::kEnglish),
        usage_(find_usage(content)) {}

  std::vector<CatalogEntry> make() && {
    for (const Definition* entry : content_.all(Section::texts)) {
      if (entry->id.starts_with("language.")) {
        add_entry(*entry);
      }
    }
    for (const Pack* pack : content_.packs()) {
      for (const WrittenPhrase& phrase : phrases_of(*pack, view_)) {
        add_phrase(phrase, pack == content_.packs().back());
      }
      add_theme(*pack);
    }
    for (const Section section : kAllSections) {
      for (const Definition* definition : content_.all(section)) {
        if (section != Section::texts) {
          add_definition(*definition);
        }
      }
    }
    std::vector<const Definition*> entries = content_.all(Section::texts);
    std::ranges::sort(entries, {}, [](const Definition* entry) {
      return std::tuple{entry->where.file ? entry->where.file->name() : "", entry->where.offset};
    });
    std::ranges::for_each(entries, [this](const Definition* entry) { add_entry(*entry); });
    add_bare_words();
    return std::move(catalog_);
  }

 private:
  /// The file within its pack. A line number would change with every edit above it.
  [[nodiscard]] std::vector<std::string> reference_to(const Location& where) const {
    if (!where.file) {
      return {};
    }
    const Pack& pack = content_.pack_of(where);
    const std::string folder = display_name(pack.folder / "");
    const std::string& file = where.file->name();
    return {pack.id + "/" + file.substr(file.starts_with(folder) ? folder.size() : 0)};
  }

  void add(const std::string& context, std::string_view source, std::string purpose,
           const Location& where, bool is_needed) {
    const auto [place, is_new] =
        places_.try_emplace({context, std::string{source}}, catalog_.size());
    if (!is_new) {
      catalog_[place->second].is_needed |= is_needed;
      return;
    }
    PoMessage message{.notes = {std::move(purpose)},
                      .references = reference_to(where),
                      .context = context,
                      .source = std::string{source}};
    const auto seen = usage_.examples.find(context);
    if (seen != usage_.examples.end() && !seen->second.empty()) {
      message.notes.push_back("Example: " + seen->second);
    } else if (const std::string filled = filled_example(english_, source);
               !without_margins(filled).empty()) {
      message.notes.push_back("Example: " + std::string{without_margins(filled)});
    }
    catalog_.push_back({std::move(message), is_needed});
  }

  /// Whether JSON names the language for it.
  [[nodiscard]] bool is_written(const Json& phrase) const {
    return phrase.is_object() && !language_.pick(phrase).is_null();
  }

  [[nodiscard]] bool is_entry_written(const std::string& key) const {
    return std::ranges::any_of(text::entries_with_key(content_, key),
                               [this](const Definition* entry) { return is_written(entry->body); });
  }

  /// The English that the last pack gives an entry; null if none does.
  [[nodiscard]] const Json* english_of(const std::string& key) const {
    const Json* english = nullptr;
    for (const Definition* entry : text::entries_with_key(content_, key)) {
      const Json& own = entry->body.is_object() ? entry->body[text::kEnglish] : entry->body;
      english = own.is_null() ? english : &own;
    }
    return english;
  }

  void add_phrase(const WrittenPhrase& phrase, bool is_shown) {
    const std::string context = phrase.key.context();
    const std::string_view source = without_margins(text::source_words(*phrase.words));
    if (source.empty() || (phrase.key.is_entry() && english_of(context) != nullptr)) {
      return;
    }
    add(context, source, purpose_of(phrase.key, phrase.doc), phrase.words->where(),
        is_shown && !is_written(*phrase.words) && !is_entry_written(context));
  }

  [[nodiscard]] std::string purpose_of(const text::PhraseKey& key, std::string_view doc) const {
    const Definition* holder = key.section ? content_.find(*key.section, key.id) : nullptr;
    std::string what = "the pack";
    if (holder != nullptr) {
      what = fmt::format("the {} \"{}\"", singular(holder->section), english_.name(*holder));
    }
    std::string path = key.path;
    std::ranges::replace(path, '.', ' ');
    std::string purpose =
        fmt::format("The {} of {}{}.", path, key.move.empty() ? "" : "a move of ", what);
    if (!doc.empty() && !key.is_entry()) {
      purpose += fmt::format(" {}", doc);
    }
    if (key.section == Section::rooms && key.path != "text" && holder != nullptr &&
        !holder->body["text"].is_null()) {
      purpose += "\nThe room's text: " + text::source_words(holder->body["text"]);
    }
    return purpose;
  }

  /// A theme is no part of the content. One that cannot be read shows no words.
  void add_theme(const Pack& pack) {
    const std::filesystem::path file = pack.folder / kThemeFile;
    if (pack.folder.empty() || !PackFolders{content_}.hold(file)) {
      return;
    }
    if (const Result<Json> read = read_json(file)) {
      for (const WrittenPhrase& phrase : phrases_of_theme(pack, (*read)["theme"], view_)) {
        add_phrase(phrase, true);
      }
    }
  }

  void add_definition(const Definition& definition) {
    const text::PhraseKey name{"name", definition.section, definition.full_id};
    // Of the actions and values of `std`, a player meets only those that a text names.
    const bool is_inner =
        definition.pack == content_.packs().front() && content_.packs().size() > 1 &&
        (definition.section == Section::actions || definition.section == Section::values);
    const bool is_shown = usage_.definitions.contains(&definition);
    const auto seen = usage_.examples.find(name.context());
    const bool is_named =
        is_shown && (!is_inner || (seen != usage_.examples.end() && !seen->second.empty()));
    if (shows_names(definition.section) && !definition.body["hidden"].boolean().value_or(false)) {
      add_unwritten_name(name, definition.body, definition.id, definition.where, is_named);
    }
    for (const Json::Member& move : definition.body["moves"].members()) {
      add_unwritten_name({"name", name.section, name.id, move.key}, move.value, move.key,
                         move.where, is_shown);
    }
    for (const WrittenPhrase& phrase : phrases_of(definition, view_)) {
      add_phrase(phrase, phrase.key.path == "name" ? is_named : is_shown);
    }
  }

  void add_unwritten_name(const text::PhraseKey& key, const Json& body, std::string_view id,
                          const Location& where, bool is_shown) {
    if (text::source_words(body["name"]).empty() && english_of(key.context()) == nullptr) {
      add(key.context(), text::readable(id), purpose_of(key, ""), where,
          is_shown && !is_entry_written(key.context()) && !is_std_written(where));
    }
  }

  /// Whether this is in `std`, and `std` is written in the language. It then has all that it needs:
  /// where it lacks an entry, a more general one serves.
  [[nodiscard]] bool is_std_written(const Location& where) const {
    const Definition* name = content_.find(Section::texts, "std:language.name");
    return name != nullptr && is_written(name->body) && &content_.pack_of(where) == name->pack;
  }

  [[nodiscard]] bool can_show(const Definition& entry) const {
    const std::string& key = entry.id;
    if (entry.pack != content_.packs().front() || content_.packs().size() == 1 ||
        usage_.examples.contains(key) || key == "amount A") {
      return true;
    }
    if (const std::optional<text::PhraseKey> phrase = text::PhraseKey::parse(key)) {
      return phrase->section == Section::zones;
    }
    if (starts_with_any(key, {"log ", "prompt.for."})) {
      const std::size_t start = key.starts_with("log ") ? 4 : 11;
      const std::string id = key.substr(start, key.find_first_of(":.", start) - start);
      const Definition* action = content_.find(Section::actions, "std:" + id);
      return action == nullptr || usage_.definitions.contains(action) ||
             content_.data().built_in.contains(action);
    }
    if (starts_with_any(key, {"ui.run.", "ui.ending.", "ui.history.", "ui.gauntlet."})) {
      return usage_.has_runs;
    }
    // These are the entries that only the text of a definition can use.
    return !starts_with_any(
        key, {"do ", "do.", "when", "quantity", "value ", "amount ", "if ", "which ", "property.",
              "flow.", "rule.", "modifier.", "card.", "keyword.", "join.", "percent"});
  }

  void add_entry(const Definition& entry) {
    const Json* english = english_of(entry.id);
    // A topic is for `check`, and a PO file's header has the rule for plurals.
    if (english == nullptr || entry.id.starts_with("topic.") || entry.id == "language.plurals") {
      return;
    }
    const std::optional<text::PhraseKey> phrase = text::PhraseKey::parse(entry.id);
    add(entry.id, text::message_of(*english),
        phrase ? purpose_of(*phrase, "") : std::string{purpose_of_entry(entry.id)}, entry.where,
        can_show(entry) && !is_entry_written(entry.id) && !is_std_written(entry.where));
  }

  /// A variable that only a definition's `vars` declares has no entry, and shows as its id.
  void add_bare_words() {
    constexpr std::string_view kProperty = "property.";
    for (const auto& [key, example] : usage_.examples) {
      if (key.starts_with(kProperty) && english_of(key) == nullptr) {
        const std::string source = text::readable(key.substr(kProperty.size()));
        add(key, source, std::string{purpose_of_entry(key)}, {},
            !example.empty() && text::has_untranslated(text::untranslated(source)) &&
                !is_entry_written(key));
      }
    }
  }

  const Content& content_;
  const ViewSchemas& view_;
  text::Language language_;
  text::StringTable english_;
  Usage usage_;
  std::vector<CatalogEntry> catalog_;
  /// By context and source.
  std::map<std::pair<std::string, std::string>, std::size_t> places_;
};

}  // namespace

std::vector<CatalogEntry> make_catalog(const Content& content, const ViewSchemas& view,
                                       const std::string& language) {
  return CatalogMaker{content, view, language}.make();
}

}  // namespace cardtree::translate
