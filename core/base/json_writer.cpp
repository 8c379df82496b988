#include "core/base/json_writer.hpp"

#include <fmt/core.h>

#include <utility>

namespace cardtree {
namespace {

constexpr std::size_t kLineBytes = 100;

/// RapidJSON's pretty writer gives every value a line, which makes replays and packs hard to read.
class JsonWriter {
 public:
  std::string compact(const Json& json) && {
    write_flat(json, "", std::string::npos);
    return std::move(text_);
  }

  std::string readable(const Json& json) && {
    write_indented(json, 0);
    return std::move(text_) + '\n';
  }

  std::string member(std::string_view key, const Json& value) && {
    new_line(2);
    write_string(key);
    text_ += ": ";
    write_indented(value, 2);
    return std::move(text_);
  }

  std::string item(const Json& json) && {
    new_line(4);
    write_indented(json, 4);
    return std::move(text_);
  }

 private:
  void write_string(std::string_view value) {
    text_ += '"';
    for (const char byte : value) {
      if (byte == '"' || byte == '\\') {
        text_ += {'\\', byte};
      } else if (byte == '\n') {
        text_ += "\\n";
      } else if (static_cast<unsigned char>(byte) < ' ') {
        text_ += fmt::format("\\u{:04x}", static_cast<int>(byte));
      } else {
        text_ += byte;
      }
    }
    text_ += '"';
  }

  /// Gives up, returning false, once the text is longer than `most`.
  bool write_flat(const Json& json, std::string_view space, std::size_t most) {
    if (json.is_string()) {
      write_string(json.text());
    } else if (json.is_array() || json.is_object()) {
      text_ += json.is_array() ? '[' : '{';
      for (std::size_t place = 0; place < size_of(json); ++place) {
        text_.append(place > 0 ? "," : "").append(place > 0 ? space : "");
        if (!write_flat(begin_entry(json, place, space), space, most)) {
          return false;
        }
      }
      text_ += json.is_array() ? ']' : '}';
    } else {
      text_ += json.is_null() ? "null" : std::string_view{json.text()};
    }
    return text_.size() <= most;
  }

  void write_indented(const Json& json, std::size_t indent) {
    const std::size_t start = text_.size();
    if (write_flat(json, " ", line_start_ + kLineBytes) || size_of(json) == 0) {
      return;
    }
    text_.resize(start);
    text_ += json.is_array() ? '[' : '{';
    for (std::size_t place = 0; place < size_of(json); ++place) {
      text_ += place > 0 ? "," : "";
      new_line(indent + 2);
      write_indented(begin_entry(json, place, " "), indent + 2);
    }
    new_line(indent);
    text_ += json.is_array() ? ']' : '}';
  }

  /// Writes the entry's key, if it has one, and returns its value.
  const Json& begin_entry(const Json& container, std::size_t place, std::string_view space) {
    if (container.is_array()) {
      return container.items()[place];
    }
    write_string(container.members()[place].key);
    text_.append(":").append(space);
    return container.members()[place].value;
  }

  void new_line(std::size_t indent) {
    text_ += '\n';
    line_start_ = text_.size();
    text_.append(indent, ' ');
  }

  static std::size_t size_of(const Json& json) {
    return json.items().size() + json.members().size();
  }

  std::string text_;
  std::size_t line_start_ = 0;
};

}  // namespace

std::string to_string(const Json& json, JsonLayout layout) {
  return layout == JsonLayout::compact ? JsonWriter{}.compact(json) : JsonWriter{}.readable(json);
}

std::string member_text(std::string_view key, const Json& value) {
  return JsonWriter{}.member(key, value);
}

std::string item_text(const Json& item) { return JsonWriter{}.item(item); }

std::string text_up_to_list(const Json& object, std::string_view key) {
  std::string text = "{";
  for (const Json::Member& member : object.members()) {
    text += member_text(member.key, member.value) + ',';
  }
  text += member_text(key, Json::array());
  text.pop_back();
  return text;
}

JsonStream::JsonStream(Json object, std::string key, Sink sink)
    : object_(std::move(object)), key_(std::move(key)), sink_(std::move(sink)) {}

void JsonStream::push(Json item) {
  if (has_begun_) {
    sink_(",");
    sink_(item_text(item));
    return;
  }
  held_.push(std::move(item));
  if (to_string(held_).size() > kLineBytes) {
    sink_(text_up_to_list(object_, key_));
    for (const Json& each : held_.items()) {
      sink_(std::exchange(has_begun_, true) ? "," : "");
      sink_(item_text(each));
    }
    held_ = {};
  }
}

void JsonStream::finish() {
  if (has_begun_) {
    sink_(kListEnd);
    sink_(kDocumentEnd);
  } else {
    object_.set(key_, std::move(held_));
    sink_(to_string(object_, JsonLayout::readable));
  }
}

}  // namespace cardtree
