#include "view/workbench/editing/fields.hpp"

#include <algorithm>
#include <set>

#include "view/assets/names.hpp"
#include "view/assets/placeholders.hpp"

namespace cardtree::view {
namespace {

using NameSet = std::set<std::string>;

std::string_view without_spaces(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// Commas within brackets belong to an expression.
std::vector<std::string_view> split_at_commas(std::string_view text) {
  std::vector<std::string_view> pieces;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    const char sign = at < text.size() ? text[at] : ',';
    depth += sign == '(' || sign == '[' ? 1 : 0;
    depth -= sign == ')' || sign == ']' ? 1 : 0;
    if (at == text.size() || (sign == ',' && depth == 0)) {
      pieces.push_back(without_spaces(text.substr(start, at - start)));
      start = at + 1;
    }
  }
  return pieces;
}

bool takes_words(const Key& key) {
  return key.form == Form::string || key.form == Form::word || key.form == Form::id ||
         key.form == Form::phrase;
}

Json parse_one_value(std::string_view text, const Key& key) {
  // People leave out the zero of 0.5.
  const Result<Json> json = parse_json((text.starts_with('.') ? "0" : "") + std::string{text}, "");
  return json && !takes_words(key) && text.find('/') == std::string_view::npos ? *json : Json{text};
}

/// The words that a key's description has in double quotes.
std::vector<std::string> quoted_words(std::string_view doc) {
  std::vector<std::string> words;
  for (std::size_t open = doc.find('"'); open != std::string_view::npos;) {
    const std::size_t close = std::min(doc.find('"', open + 1), doc.size());
    words.emplace_back(doc.substr(open + 1, close - open - 1));
    open = doc.find('"', close + 1);
  }
  return words;
}

NameSet picture_names(const Assets& assets) {
  NameSet names;
  for (const Sheet* sheet : {&painted_shapes(), assets.sheet("effects", nullptr)}) {
    if (sheet == nullptr) {
      continue;
    }
    std::set<std::size_t> in_clips;
    for (const Clip& clip : sheet->clips) {
      names.insert(clip.name);
      for (const Clip::Step& step : clip.steps) {
        in_clips.insert(step.frame);
      }
    }
    for (std::size_t frame = 0; frame < sheet->frames.size(); ++frame) {
      if (!in_clips.contains(frame)) {
        names.emplace(bare_name(sheet->frames[frame].name));
      }
    }
  }
  return names;
}

NameSet names_in_packs(const Catalog& catalog, const Schema& schema, const Key& key) {
  if (key.name == "picture") {
    return picture_names(catalog.assets());
  }
  NameSet names;
  if (key.name == "name" && schema.find("volume") != nullptr) {
    for (const std::string_view sound : catalog.assets().sound_names()) {
      names.emplace(sound);
    }
  } else if (key.name == "clip") {
    for (const Actor& actor : catalog.actors()) {
      for (const Clip& clip : actor.sheet->clips) {
        names.insert(clip.name);
      }
    }
  } else if (key.name == "state") {
    for (const Actor& actor : catalog.actors()) {
      for (const ActorState& state : actor.machine->states) {
        names.insert(state.name);
      }
    }
  } else if (key.form == Form::id) {
    for (const Definition* definition : catalog.content().all(key.section)) {
      names.insert(definition->id);
    }
  }
  return names;
}

}  // namespace

std::string field_text(const Json& value) {
  if (value.items().size() > 1 && std::ranges::all_of(value.items(), &Json::is_number)) {
    std::string text;
    for (const Json& item : value.items()) {
      text += (text.empty() ? "" : ", ") + item.text();
    }
    return text;
  }
  return value.is_array() || value.is_object() ? to_string(value) : value.text();
}

Result<Json> parse_field(std::string_view text, const Key& key) {
  text = without_spaces(text);
  if (text.empty()) {
    return Json{};
  }
  if (text.find_first_of("[{\"") == 0) {
    Result<Json> json = parse_json(text, std::string{key.name});
    // A phrase may start with a placeholder, and an expression with a list.
    return json || (key.form != Form::phrase && key.form != Form::expression) ? json : Json{text};
  }
  Json list = Json::array();
  for (const std::string_view piece : split_at_commas(text)) {
    list.push(parse_one_value(piece, key));
  }
  const bool may_be_list = key.count == Count::one_or_list ||
                           (key.form == Form::any && list.items().front().is_number());
  const bool is_list = key.count == Count::list || (may_be_list && list.items().size() > 1);
  return is_list ? list : parse_one_value(text, key);
}

std::vector<std::string> field_choices(const Catalog& catalog, const Schema& schema,
                                       const Key& key) {
  if (!key.words.empty()) {
    return {key.words.begin(), key.words.end()};
  }
  if (key.form == Form::boolean) {
    return {"true", "false"};
  }
  if (key.name == "like") {
    return std_part_names(catalog.content());
  }
  const NameSet names = names_in_packs(catalog, schema, key);
  return key.form == Form::any ? quoted_words(key.doc) : std::vector(names.begin(), names.end());
}

std::vector<std::string> std_part_names(const Content& content) {
  std::vector<std::string> names;
  if (const Definition* named = content.find(Section::animations, "std:named_parts")) {
    for (const Json& part : named->body["parts"].items()) {
      names.push_back(part["name"].text());
    }
  }
  return names;
}

}  // namespace cardtree::view
