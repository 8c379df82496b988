#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "cardtree/text.hpp"
#include "core/content/data.hpp"
#include "core/table/amount.hpp"
#include "core/table/cells.hpp"
#include "core/table/table.hpp"

namespace cardtree::table {
namespace {

JsonPath below(JsonPath path, std::string step) {
  path.push_back(std::move(step));
  return path;
}

std::string dotted(const std::string& left, const std::string& right) {
  return left.empty() || right.empty() ? left + right : left + '.' + right;
}

/// What a key adds to the names of the columns below it.
std::string column_word(const std::string& key) {
  if (key == "triggers" || key == "modifiers" || key == "replacements" || key == "phases") {
    return key.substr(0, key.size() - 1);
  }
  return key;
}

bool holds_effects(std::string_view key) {
  return key == "effects" || key == "then" || key == "else";
}

bool is_for_show(std::string_view key) {
  return key == "name" || key == "text" || key == "look" || key == "animation" || key == "prompt" ||
         key == "label" || key == "flavour";
}

/// Builds the fields of one row, from the object at `path` in its definition.
class RowBuilder {
 public:
  RowBuilder(const Content& content, Row& row, JsonPath path)
      : content_(content),
        row_(row),
        path_(std::move(path)),
        body_(*find_at(row.definition->body, path_)) {}

  void add_names(const std::string& english, const std::set<std::string>& languages,
                 const std::string& wanted) {
    const auto written = [&](const std::string& language) {
      const Json& name = body_["name"][language];
      return name.is_object() ? name["text"].text() : name.text();
    };
    const JsonPath path = below(path_, "name");
    add({"name", Field::Kind::name, english, path, "en"});
    for (const std::string& language : languages) {
      const std::string name = written(language);
      add({"name." + language, Field::Kind::name, name, path, language,
           !name.empty() || language == wanted});
    }
  }

  void add_playable(Section section) {
    const bool is_card = section == Section::cards;
    const auto or_default = [&](const std::string& key, const Json& fallback) {
      done_.insert(key);
      return body_[key].is_null() ? fallback : body_[key];
    };
    const auto add_word = [&](const std::string& key, std::string_view fallback) {
      add({key, Field::Kind::word, or_default(key, fallback).text(), below(path_, key), "",
           is_card || !body_[key].is_null()});
    };
    add_word("type", is_card ? "skill" : singular(section));
    add_amount("cost", or_default("cost", 0), below(path_, "cost"),
               is_card || !body_["cost"].is_null());
    add_word("target", "none");
  }

  void add_hp() {
    done_.insert("hp");
    const Json& hp = body_["hp"];
    const bool is_range = !hp.items().empty();
    const auto shown = [](const Json& value) {
      return read_number(value.text(), '.').value_or(value.text());
    };
    add({"hp", Field::Kind::least, shown(is_range ? hp.items().front() : hp), below(path_, "hp")});
    add({"hp.up_to", Field::Kind::most, is_range ? shown(hp.items().back()) : "",
         below(path_, "hp")});
  }

  void add_keywords() {
    done_.insert("keywords");
    std::string list;
    for (const Json& keyword : body_["keywords"].items()) {
      list.append(list.empty() ? "" : ", ").append(keyword.text());
    }
    add({"keywords", Field::Kind::keywords, list, below(path_, "keywords")});
  }

  void add_text(std::string column, const Text& text) {
    add({std::move(column), Field::Kind::text, to_string(text)});
  }

  /// Adds a field for each value that has none yet.
  void add_numbers() {
    row_.described = row_.fields.size();
    for (const Json::Member& member : body_.members()) {
      if (!done_.contains(member.key)) {
        add_member("", member, path_);
      }
    }
  }

 private:
  void add(Field field) {
    field.key = header_key(field.column);
    taken_.insert(field.key);
    row_.fields.push_back(std::move(field));
  }

  void add_amount(const std::string& name, const Json& value, const JsonPath& path, bool asks) {
    std::string column = name;
    for (int count = 2; taken_.contains(header_key(column)); ++count) {
      column = name + '#' + std::to_string(count);
    }
    const bool has_levels = row_.definition->section != Section::enemies;
    const Amount amount = split_amount(value);
    add({column, Field::Kind::base, amount.base, path, "", asks});
    if (has_levels || !amount.per_level.empty()) {
      add({column + ".per_level", Field::Kind::per_level, amount.per_level, path, "",
           !amount.per_level.empty()});
    }
  }

  void add_member(const std::string& prefix, const Json::Member& member, const JsonPath& holder) {
    const JsonPath path = below(holder, member.key);
    if (holds_effects(member.key) && member.value.is_array()) {
      for (std::size_t place = 0; place < member.value.items().size(); ++place) {
        add_effect(prefix, member.value.items()[place], below(path, std::to_string(place)));
      }
    } else if (!is_for_show(member.key)) {
      add_value(dotted(prefix, column_word(member.key)), member.value, path);
    }
  }

  void add_value(const std::string& name, const Json& value, const JsonPath& path) {
    if (value.is_number() || value.is_string()) {
      add_amount(name, value, path, holds_number(value));
    }
    for (std::size_t place = 0; place < value.items().size(); ++place) {
      add_value(name, value.items()[place], below(path, std::to_string(place)));
    }
    for (const Json::Member& member : value.members()) {
      add_member(name, member, path);
    }
  }

  /// An effect's columns are named after its action, and those of `apply` after the status too.
  void add_effect(const std::string& prefix, const Json& effect, const JsonPath& path) {
    const std::vector<Json::Member>& members = effect.members();
    if (members.empty()) {
      return;
    }
    const auto action = std::ranges::find_if(members, [&](const Json::Member& member) {
      return content_.find(Section::actions, member.key, member.where) != nullptr;
    });
    const Json::Member& head = action == members.end() ? members.front() : *action;
    const bool applies = head.key == "apply" && head.value.is_string();
    if (applies) {
      add_amount(dotted(prefix, "apply." + head.value.text()),
                 effect["stacks"].is_null() ? Json{1} : effect["stacks"], below(path, "stacks"),
                 true);
    }
    for (const Json::Member& member : members) {
      if (!applies || (&member != &head && member.key != "stacks")) {
        const bool stands_alone = &member == &head || holds_effects(member.key);
        add_member(stands_alone ? prefix : dotted(prefix, head.key), member, path);
      }
    }
  }

  const Content& content_;
  Row& row_;
  JsonPath path_;
  const Json& body_;
  std::set<std::string> done_{"moves"};
  std::set<std::string> taken_{std::string{kIdColumn}, std::string{kFingerprintColumn}};
};

/// The languages other than English that have texts, or in which one of these has a name.
std::set<std::string> name_languages(const Content& content, Section section) {
  const std::vector<std::string> known = languages(content);
  std::set<std::string> all{known.begin(), known.end()};
  for (const Definition* definition : content.all(section)) {
    for (const Json::Member& name : definition->body["name"].members()) {
      all.insert(name.key);
    }
  }
  all.erase("en");
  return all;
}

}  // namespace

const Field* Row::find(std::string_view key) const {
  const auto found = std::ranges::find(fields, key, &Field::key);
  return found == fields.end() ? nullptr : &*found;
}

const Json* patch_by(const Content& content, const Pack& pack, const Definition& definition) {
  const Content::Data& data = content.data();
  if (const auto history = data.patched.find(&definition); history != data.patched.end()) {
    for (const Content::Data::Patch& patch : history->second.patches) {
      if (&data.packs[patch.pack].pack == &pack) {
        return &patch.entry;
      }
    }
  }
  return nullptr;
}

std::vector<Row> rows_of(const Content& content, const Pack& pack, Section section,
                         const std::string& language) {
  std::vector<const Definition*> definitions = content.all(section);
  std::erase_if(definitions, [](const Definition* each) { return !each->where.file; });
  std::ranges::sort(definitions, {}, [&](const Definition* each) {
    return std::tuple{each->pack != &pack, each->where.file->name(), each->where.offset};
  });
  const Writer english{content, "en"};
  const Writer writer{content, language};
  const std::set<std::string> others = name_languages(content, section);

  std::vector<Row> rows;
  for (const Definition* definition : definitions) {
    const bool defines = definition->pack == &pack;
    const Row blank{defines ? definition->id : definition->full_id, definition,
                    defines || patch_by(content, pack, *definition) != nullptr};
    RowBuilder builder{content, rows.emplace_back(blank), {}};
    builder.add_names(english.name(*definition), others, language);
    if (section == Section::enemies) {
      builder.add_hp();
    } else {
      builder.add_playable(section);
    }
    builder.add_keywords();
    builder.add_text("text", writer.describe(*definition));
    if (section == Section::cards) {
      const bool upgrades = definition->body["max_level"].integer() != 0;
      builder.add_text("text.upgraded", upgrades ? writer.describe(*definition, 1) : Text{});
    }
    builder.add_numbers();

    for (const Json::Member& move : definition->body["moves"].members()) {
      rows.emplace_back(blank).id += '/' + move.key;
      RowBuilder of_move{content, rows.back(), {"moves", move.key}};
      const Intent intent = english.intent(*definition, move.key);
      of_move.add_names(intent.name, others, language);
      of_move.add_text("text", writer.intent(*definition, move.key).text);
      of_move.add_numbers();
    }
  }
  return rows;
}

}  // namespace cardtree::table
