#include "core/output/field_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <mutex>
#include <set>

#include "cardtree/snapshot.hpp"

namespace cardtree::output {
namespace {

/// A tree holds its names as string views, so names read from JSON are kept until the program ends.
/// Real content has few. The limit stops a hostile server from using up memory.
std::optional<std::string_view> lasting_name(const std::string& name) {
  constexpr std::size_t kMostBytes = std::size_t{32} << 20U;
  constexpr std::size_t kBytesPerEntry = 64;
  static std::mutex mutex;
  static std::set<std::string> names;
  static std::size_t bytes = 0;

  const std::scoped_lock lock{mutex};
  if (const auto found = names.find(name); found != names.end()) {
    return *found;
  }
  if (bytes + name.size() > kMostBytes) {
    return std::nullopt;
  }
  bytes += name.size() + kBytesPerEntry;
  return *names.insert(name).first;
}

}  // namespace

void FieldReader::fail(const Json& json, std::string_view expected) {
  if (error_) {
    return;
  }
  const bool nested = json.is_array() || json.is_object();
  const bool brief = !nested && json.text().size() < 80;
  error_ = {.message = fmt::format("bad action tree: expected {}{}", expected,
                                   brief ? ", not " + to_string(json) : ""),
            .where = json.where()};
}

std::int64_t FieldReader::integer(const Json& json, std::int64_t least, std::int64_t most) {
  const auto number = json.integer();
  if (!number || *number < least || *number > most) {
    fail(json, fmt::format("a whole number from {} to {}", least, most));
    return least;
  }
  return *number;
}

int FieldReader::integer(const Json& json) {
  using Limits = std::numeric_limits<int>;
  return static_cast<int>(integer(json, Limits::min(), Limits::max()));
}

const std::vector<Json>& FieldReader::list(const Json& json) {
  if (!json.is_array() && !json.is_null()) {
    fail(json, "a list");
  }
  return json.items();
}

std::string_view FieldReader::name(const Json& json) {
  const auto kept = json.is_string() && !error_ ? lasting_name(json.text()) : std::nullopt;
  if (!kept) {
    fail(json, "a name");
  }
  return kept.value_or("");
}

std::size_t FieldReader::word(const Json& json, std::span<const std::string_view> words) {
  const auto found = std::ranges::find(words, json.text());
  if (found == words.end()) {
    fail(json, fmt::format("a word such as \"{}\"", words.front()));
    return 0;
  }
  return static_cast<std::size_t>(found - words.begin());
}

const Definition* FieldReader::action(const Json& full_id) {
  return find(Section::actions, full_id);
}

std::optional<UnitId> FieldReader::unit(const Json& json) {
  const auto unit = parse_unit(json.text());
  if (!unit && !json.is_null()) {
    fail(json, "a unit such as \"enemy 0\"");
  }
  return unit;
}

std::optional<CardId> FieldReader::card(const Json& json) {
  if (json.is_null()) {
    return std::nullopt;
  }
  return static_cast<CardId>(integer(json, 0, std::numeric_limits<std::uint16_t>::max()));
}

const Definition* FieldReader::definition(const Json& json) {
  if (json.is_null()) {
    return nullptr;
  }
  const auto section = parse_section(json["section"].text());
  if (!section) {
    fail(json, "a definition, with its section and full_id");
    return nullptr;
  }
  const bool is_hidden =
      section == Section::cards && json["full_id"].text() == hidden_card().full_id;
  return is_hidden ? &hidden_card() : find(*section, json["full_id"]);
}

Datum::Value FieldReader::value(const Json& json) {
  if (json.is_null()) {
    return {};
  }
  if (json.kind() == Json::Kind::boolean) {
    return *json.boolean();
  }
  if (json.is_number()) {
    return integer(json);
  }
  if (json.is_string()) {
    return name(json);
  }
  if (const auto named = unit(json["unit"])) {
    return *named;
  }
  if (const auto named = card(json["card"])) {
    return *named;
  }
  return definition(json);
}

const Definition* FieldReader::find(Section section, const Json& full_id) {
  const Definition* found = content_->find(section, full_id.text());
  if (found == nullptr) {
    fail(full_id, fmt::format("one of the loaded {}", to_string(section)));
  }
  return found;
}

}  // namespace cardtree::output
