#include "core/text/messages.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "core/content/data.hpp"
#include "core/content/schema.hpp"
#include "core/text/grammar.hpp"
#include "core/text/signature.hpp"
#include "core/text/string_table.hpp"

namespace cardtree::text {
namespace {

/// The "of" of a line "[of] your"; empty if the line starts no form.
std::string_view form_name_in(std::string_view line) {
  const std::size_t close = line.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.", 1);
  const bool is_form = line.starts_with('[') && close < line.size() && line[close] == ']';
  return is_form ? line.substr(1, close - 1) : "";
}

bool holds_words(const Json& json, std::string_view words) {
  return (json.is_string() && without_margins(json.text()) == words) ||
         std::ranges::any_of(json.items(), [&](auto& item) { return holds_words(item, words); }) ||
         std::ranges::any_of(json.members(),
                             [&](auto& member) { return holds_words(member.value, words); });
}

bool is_current_phrase(const Content& content, const PhraseKey& key, std::string_view source) {
  // A theme is no part of the content. Its words are looked up by their English, so a stale
  // translation is never found.
  if (!key.section && key.path.starts_with("theme.")) {
    return true;
  }
  if (!key.section) {
    return std::ranges::any_of(content.packs(), [&](const Pack* pack) {
      return pack->id == key.id && holds_words(pack->header, source);
    });
  }
  const Definition* definition = content.find(*key.section, key.id);
  if (definition == nullptr || !key.is_entry()) {
    return definition != nullptr && holds_words(definition->body, source);
  }
  const Json& own =
      (key.move.empty() ? definition->body : definition->body["moves"][key.move])[key.path];
  if (key.path == "name" && source_words(own).empty()) {
    return source == readable(key.move.empty() ? definition->id : key.move);
  }
  return source == without_margins(source_words(own));
}

std::string_view base_name(const Piece& placeholder) {
  return std::string_view{placeholder.text}.substr(0, placeholder.text.find('.'));
}

/// Compares the placeholders of a translation with those that its entry is given.
class PlaceholderCheck {
 public:
  PlaceholderCheck(const Content& content, const Language& language, const PoMessage& message,
                   const EntryKey& key)
      : content_(content), language_(language), key_(key) {
    for (const Definition* entry : entries_with_key(content, message.context)) {
      for (const Json::Member& each : entry->body.members()) {
        allow(each.value);
      }
    }
    source_ = allow(wording_of(message.source, {}));
    const std::string first = key.head.substr(0, key.head.find_first_of(" ."));
    if (first == "do") {
      for (std::string& name : names_for_action(content, key.head)) {
        allowed_.insert(std::move(name));
      }
    } else if (first == "when" || first == "quantity") {
      allowed_.insert({"action", "you", "every", "by", "param"});
    } else if (first == "amount") {
      allowed_.insert({"one", "many", "noun", "now"});
    } else if (first == "log") {
      allowed_.insert({"source", "target"});
    }
  }

  Diagnostics run(const Wording& translation) && {
    std::set<std::string_view> used;
    for (const auto& [form, pieces] : translation.forms) {
      for (const Piece* piece : placeholders(pieces)) {
        used.insert(base_name(*piece));
        check_name(*piece);
      }
    }
    // Many languages leave these out, or have one word for both.
    used.insert({"you", "receiver", "one", "many"});
    if (used.contains("to") || used.contains("other") || !key_.patterns.empty()) {
      used.insert({"to", "other"});
    }
    for (const Piece* piece : placeholders(source_)) {
      if (faults_.empty() && !piece->text.starts_with('@') && !used.contains(base_name(*piece))) {
        faults_.push_back({fmt::format("this translation leaves out {{{}}}", base_name(*piece)),
                           translation.where,
                           fmt::format("add it, or {{{}||}} if it is not needed", piece->text)});
      }
    }
    return std::move(faults_);
  }

 private:
  /// Returns the wording's main template.
  Template allow(const Json& written) {
    const Result<Wording> wording = parse_wording(written);
    if (!wording) {
      return {};
    }
    for (const auto& [form, pieces] : wording->forms) {
      for (const Piece* piece : placeholders(pieces)) {
        allowed_.emplace(base_name(*piece));
        allowed_.insert(piece->text);
      }
    }
    return wording->forms.at("text");
  }

  void check_name(const Piece& piece) {
    const std::string name{base_name(piece)};
    if (allowed_.contains(piece.text) || name.starts_with('@')) {
      return;
    }
    const auto captures = [&](const Term& pattern) { return pattern.mentions(name); };
    if (!allowed_.contains(name) &&
        !(capture_kind_of(name) && std::ranges::any_of(key_.patterns, captures))) {
      const std::vector<std::string_view> names{allowed_.begin(), allowed_.end()};
      faults_.push_back(
          {fmt::format("this text has no value '{}'", name), piece.where, suggest(name, names)});
      return;
    }
    const std::string form = piece.text.substr(piece.text.rfind('.') + 1);
    if (name != piece.text && name != "given" && form != "now" && form != "gender" &&
        !language_.has_case(form) && content_.find(Section::texts, "form." + form) == nullptr) {
      faults_.push_back({fmt::format("a noun has no form '{}'", form), piece.where,
                         "if it is a case, list it in the entry language.cases"});
    }
  }

  const Content& content_;
  const Language& language_;
  const EntryKey& key_;
  std::set<std::string> allowed_;
  Template source_;
  Diagnostics faults_;
};

}  // namespace

std::optional<PhraseKey> PhraseKey::parse(std::string_view context) {
  const std::vector<std::string_view> words = split_at(context, ' ');
  if (words.size() < 3 || takes_pattern(words[0]) ||
      (words[1] != "pack" && !parse_section(words[1]))) {
    return std::nullopt;
  }
  const std::size_t to_move = words[0].size() + words[1].size() + words[2].size() + 3;
  return PhraseKey{std::string{words[0]}, parse_section(words[1]), std::string{words[2]},
                   std::string{context.substr(std::min(to_move, context.size()))}};
}

std::string PhraseKey::context() const {
  return fmt::format("{} {} {}{}{}", path, section ? to_string(*section) : "pack", id,
                     move.empty() ? "" : " ", move);
}

bool PhraseKey::is_entry() const { return section && (path == "name" || path == "text"); }

bool PhraseKey::is_template() const {
  constexpr std::array kPlaces{Section::battles, Section::gauntlets, Section::rooms, Section::runs};
  return path.ends_with("moves.text") || (path == "text" && section && holds_rules(*section) &&
                                          std::ranges::count(kPlaces, *section) == 0);
}

const std::string& source_words(const Json& phrase) {
  if (phrase.members().empty()) {
    return phrase.text();
  }
  const Json* english = phrase.find(kEnglish);
  return (english != nullptr ? *english : phrase.members().front().value).text();
}

std::string message_of(const Json& wording) {
  const std::string& text = (wording.is_object() ? wording["text"] : wording).text();
  std::string message = text.empty() ? "[text]" : text;
  for (const Json::Member& form : wording.members()) {
    if (form.key == "plural") {
      message += form.value.boolean().value_or(false) ? "\n[plural]" : "";
    } else if (form.key != "text") {
      message +=
          "\n[" + form.key + "]" + (form.value.text().empty() ? "" : " ") + form.value.text();
    }
  }
  return message;
}

Json wording_of(std::string_view message, const Location& where) {
  std::vector<std::pair<std::string, std::string>> forms;
  // An editor may add a line end at the last.
  for (std::string_view line :
       split_at(message.substr(0, message.find_last_not_of('\n') + 1), '\n')) {
    const std::string_view name = form_name_in(line);
    if (!name.empty() && (!forms.empty() || name == "text")) {
      line.remove_prefix(name.size() + 2);
      forms.emplace_back(name, line.substr(line.starts_with(' ') ? 1 : 0));
    } else if (forms.empty()) {
      forms.emplace_back("text", line);
    } else {
      forms.back().second.append("\n").append(line);
    }
  }
  Json wording = Json::object();
  wording.locate(where);
  for (auto& [name, words] : forms) {
    wording.set(name, name == "plural" ? Json{true} : Json{std::move(words)}).locate(where);
  }
  return wording;
}

std::vector<const Definition*> entries_with_key(const Content& content, std::string_view key) {
  std::vector<const Definition*> entries;
  for (const Content::Data::LoadedPack& loaded : content.data().packs) {
    const auto& texts = loaded.definitions.at(static_cast<std::size_t>(Section::texts));
    if (const auto found = texts.find(key); found != texts.end()) {
      entries.push_back(&found->second);
    }
  }
  return entries;
}

bool is_current(const Content& content, const PoMessage& message) {
  // A translator's own entry has its key for a source.
  if (message.context.empty() || message.source == message.context) {
    return !message.context.empty();
  }
  for (const Definition* entry : entries_with_key(content, message.context)) {
    const Json& english = entry->body.is_object() ? entry->body[kEnglish] : entry->body;
    if (!english.is_null() && message_of(english) == message.source) {
      return true;
    }
  }
  if (const std::optional<PhraseKey> key = PhraseKey::parse(message.context)) {
    return is_current_phrase(content, *key, without_margins(message.source));
  }
  constexpr std::string_view kProperty = "property.";
  return message.context.starts_with(kProperty) &&
         message.source == readable(message.context.substr(kProperty.size()));
}

Diagnostics check_message(const Content& content, const Language& language,
                          const PoMessage& message) {
  const std::optional<PhraseKey> phrase = PhraseKey::parse(message.context);
  if (phrase && !phrase->is_template() && !(phrase->is_entry() && phrase->path == "name")) {
    return {};
  }
  const Result<Wording> wording = parse_wording(wording_of(message.translation, message.where));
  const Result<EntryKey> key = parse_key(message.context, message.where, content);
  if (!wording || !key) {
    return wording ? key.errors() : wording.errors();
  }
  Diagnostics faults = check_grammar(*wording, language);
  for (const auto& [form, pieces] : wording->forms) {
    for (const Piece* piece : placeholders(pieces)) {
      if (piece->text.starts_with('@') && mentioned_by(*piece, content).definition == nullptr) {
        faults.push_back({"nothing has the id '" + piece->text.substr(1) + "'", piece->where});
      }
    }
  }
  // A definition's text may use any number of its effects. Only describing it can tell which.
  if (faults.empty() && !(phrase && phrase->is_template())) {
    faults = PlaceholderCheck{content, language, message, *key}.run(*wording);
  }
  return faults;
}

}  // namespace cardtree::text
