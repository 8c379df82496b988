#include "core/base/json_edit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <fstream>
#include <iterator>
#include <utility>

#include "core/base/encoding.hpp"
#include "core/base/json_reader.hpp"

namespace cardtree {
namespace {

constexpr std::string_view kJsonBlanks = " \t\r\n";
/// New text is put on a line of its own if it would pass this column.
constexpr std::size_t kEditedLineBytes = 110;

std::size_t entry_count(const Json& json) { return json.items().size() + json.members().size(); }

const Json& entry_value(const Json& json, std::size_t place) {
  return json.is_array() ? json.items()[place] : json.members()[place].value;
}

bool is_same_place(const Location& one, const Location& other) {
  return one.file && one.file == other.file && one.offset == other.offset;
}

/// The first `sign` in the blanks and comments between two values that is not inside a comment.
std::size_t find_in_gap(std::string_view gap, char sign, std::size_t at = 0) {
  while (at < gap.size() && gap[at] != sign) {
    if (gap.substr(at).starts_with("/*")) {
      at = gap.find("*/", at + 2) + 2;
    } else {
      at = gap.substr(at).starts_with("//") ? gap.find('\n', at) : at + 1;
    }
  }
  return at < gap.size() ? at : std::string_view::npos;
}

bool ends_in_line_comment(std::string_view gap) {
  return find_in_gap(std::string{gap} + '!', '!') == std::string_view::npos;
}

/// The text of a list or an object, cut so that each entry has its own comments.
struct ContainerText {
  /// What follows a value or the opening bracket, up to the end of that line.
  struct Tail {
    std::string_view before_comma{};
    bool comma = false;
    std::string_view rest{};
  };

  struct Entry {
    std::string_view blanks{};
    /// Those above it, with the blanks that follow them.
    std::string comments{};
    /// A member's key, up to its value.
    std::string_view key{};
    Tail tail{};
  };

  explicit ContainerText(const Json& json) {
    const std::string_view text = json.where().file->text();
    std::size_t at = json.where().offset + 1;
    for (std::size_t place = 0; place < entry_count(json); ++place) {
      const Location& value = entry_value(json, place).where();
      const std::size_t start = json.is_array() ? value.offset : json.members()[place].where.offset;
      const std::string_view lead = take_tail(text.substr(at, start - at));
      const std::size_t blanks = std::min(lead.find_first_not_of(kJsonBlanks), lead.size());
      entries.push_back({lead.substr(0, blanks), std::string{lead.substr(blanks)},
                         text.substr(start, value.offset - start)});
      at = value.offset + value.length;
    }
    closing = take_tail(text.substr(at, json.where().offset + json.where().length - 1 - at));
  }

  /// Gives the start of a gap to what comes before it, and returns the remainder.
  std::string_view take_tail(std::string_view gap) {
    Tail& tail = entries.empty() ? opening : entries.back().tail;
    if (const std::size_t comma = find_in_gap(gap, ','); comma != std::string_view::npos) {
      tail = {gap.substr(0, comma), true};
      gap.remove_prefix(comma + 1);
    }
    std::size_t end = find_in_gap(gap, '\n');
    end = end == std::string_view::npos ? 0 : end;
    end -= end > 0 && gap[end - 1] == '\r' ? 1U : 0U;
    tail.rest = gap.substr(0, end);
    return gap.substr(end);
  }

  /// Leaves the comment lines above an entry to whatever follows it.
  void hand_on_comments(std::size_t place) {
    const Entry& entry = entries[place];
    if (entry.comments.find('\n') == std::string::npos) {
      return;
    }
    if (place + 1 < entries.size()) {
      entries[place + 1].blanks = entry.blanks;
      entries[place + 1].comments.insert(0, entry.comments);
    } else {
      const std::size_t end = entry.comments.find_last_not_of(kJsonBlanks) + 1;
      closing = std::string{entry.blanks} +
                (find_in_gap(closing, '\n') == std::string::npos ? entry.comments
                                                                 : entry.comments.substr(0, end)) +
                closing;
    }
  }

  Tail opening{};
  std::vector<Entry> entries{};
  std::string closing{};
};

/// One entry of the edited container: its places in the old one, if any, and in the wanted one.
struct Pairing {
  std::optional<std::size_t> old{};
  std::size_t wanted = 0;
};

/// Keys stay in their order, and new ones come last.
std::vector<Pairing> pair_members(const Json& old, const Json& wanted) {
  std::vector<Pairing> pairs;
  for (std::size_t place = 0; place < wanted.members().size(); ++place) {
    const auto found =
        std::ranges::find(old.members(), wanted.members()[place].key, &Json::Member::key);
    pairs.push_back({.wanted = place});
    if (found != old.members().end()) {
      pairs.back().old = static_cast<std::size_t>(found - old.members().begin());
    }
  }
  std::ranges::sort(pairs, {}, [](const Pairing& pair) {
    return std::pair{pair.old.value_or(std::string_view::npos), pair.wanted};
  });
  return pairs;
}

/// An item is the old one that it was copied from, else an equal one, else the one at its place.
std::vector<Pairing> pair_items(const std::vector<Json>& old, const std::vector<Json>& wanted) {
  std::vector<Pairing> pairs(wanted.size());
  std::vector<bool> taken(old.size());
  const auto pair_if = [&](const auto& alike) {
    for (std::size_t to = 0; to < wanted.size(); ++to) {
      pairs[to].wanted = to;
      for (std::size_t from = 0; from < old.size() && !pairs[to].old; ++from) {
        if (!taken[from] && alike(from, to)) {
          pairs[to].old = from;
          taken[from] = true;
        }
      }
    }
  };
  using Place = std::size_t;
  pair_if(
      [&](Place from, Place to) { return is_same_place(old[from].where(), wanted[to].where()); });
  pair_if([&](Place from, Place to) { return from == to && old[from] == wanted[to]; });
  pair_if(
      [&](Place from, Place to) { return entry_count(old[from]) > 0 && old[from] == wanted[to]; });
  pair_if([](Place from, Place to) { return from == to; });
  return pairs;
}

std::string key_text(const Json& json, std::size_t place) {
  return json.is_array() ? "" : to_string(Json{json.members()[place].key}) + ": ";
}

/// `{ "a": [1, 2] }`
std::string one_line(const Json& json) {
  std::string inside;
  for (std::size_t place = 0; place < entry_count(json); ++place) {
    inside += (place > 0 ? ", " : "") + key_text(json, place) + one_line(entry_value(json, place));
  }
  if (inside.empty()) {
    return to_string(json);
  }
  return json.is_array() ? '[' + inside + ']' : "{ " + inside + " }";
}

class TextEditor {
 public:
  explicit TextEditor(std::string_view text)
      : text_(text),
        line_end_(text.find("\r\n") == std::string_view::npos ? "\n" : "\r\n"),
        indent_(text.find("\n\t") == std::string_view::npos ? "  " : "\t") {}

  std::string edit(const Json& old, const Json& wanted) && {
    out_ = text_.substr(0, old.where().offset);
    write_over(old, wanted);
    out_ += text_.substr(old.where().offset + old.where().length);
    return std::move(out_);
  }

 private:
  [[nodiscard]] std::string_view last_line() const {
    return std::string_view{out_}.substr(out_.rfind('\n') + 1);
  }
  /// A line end, and the indent of the line that is being written.
  [[nodiscard]] std::string new_line() const {
    const std::string_view line = last_line();
    return line_end_ + std::string{line.substr(0, line.find_first_not_of(" \t"))};
  }
  [[nodiscard]] bool fits(std::string_view text) const {
    return last_line().size() + text.size() <= kEditedLineBytes;
  }

  void write_new(const Json& json) {
    const std::string flat = one_line(json);
    if (fits(flat) || entry_count(json) == 0) {
      out_ += flat;
      return;
    }
    const std::string line = new_line();
    out_ += flat.front();
    for (std::size_t place = 0; place < entry_count(json); ++place) {
      out_ += (place > 0 ? "," : "") + line + indent_ + key_text(json, place);
      write_new(entry_value(json, place));
    }
    out_ += line + flat.back();
  }

  void write_over(const Json& old, const Json& wanted) {
    const std::string_view written = text_.substr(old.where().offset, old.where().length);
    const bool holds_text =
        entry_count(old) > 0 || (!old.is_string() && written.find('/') != std::string_view::npos);
    if (old.kind() == wanted.kind() && old == wanted) {
      out_ += written;
    } else if (old.kind() == wanted.kind() && holds_text) {
      write_container(old, wanted);
    } else {
      write_new(wanted);
    }
  }

  void write_container(const Json& old, const Json& wanted) {
    ContainerText parts{old};
    const std::vector<Pairing> pairs =
        old.is_array() ? pair_items(old.items(), wanted.items()) : pair_members(old, wanted);
    const std::string own_line = own_line_in(parts);
    const std::string between = has_one_entry_a_line(parts) ? own_line : " ";
    const std::string first =
        parts.entries.empty() ? between : std::string{parts.entries[0].blanks};
    const bool trailing_comma = !parts.entries.empty() && parts.entries.back().tail.comma;
    for (std::size_t place = 0; place < parts.entries.size(); ++place) {
      if (std::ranges::count(pairs, place, &Pairing::old) == 0) {
        parts.hand_on_comments(place);
      }
    }

    out_ += old.is_array() ? '[' : '{';
    std::string_view rest = parts.opening.rest;
    const auto write_gap = [&](std::string_view blanks) {
      out_ += rest;
      const bool needs_line =
          ends_in_line_comment(rest) && find_in_gap(blanks, '\n') == std::string_view::npos;
      out_.append(needs_line ? own_line : "").append(blanks);
    };
    for (const Pairing& pair : pairs) {
      const Json& value = entry_value(wanted, pair.wanted);
      const bool is_first = &pair == pairs.data();
      ContainerText::Tail tail;
      if (pair.old) {
        const ContainerText::Entry& entry = parts.entries[*pair.old];
        const std::string_view later = *pair.old == 0 ? between : entry.blanks;
        write_gap(is_first ? first : later);
        out_.append(entry.comments).append(entry.key);
        write_over(entry_value(old, *pair.old), value);
        tail = entry.tail;
      } else {
        const std::string key = key_text(wanted, pair.wanted);
        // An object that is a member starts a line, since it is likely to grow.
        const bool shares_line =
            !(old.is_object() && value.is_object()) && fits(' ' + key + one_line(value));
        const std::string_view later = shares_line ? between : own_line;
        write_gap(is_first ? first : later);
        out_ += key;
        write_new(value);
      }
      out_.append(tail.before_comma).append(&pair != &pairs.back() || trailing_comma ? "," : "");
      rest = tail.rest;
    }
    write_gap(parts.closing);
    out_ += old.is_array() ? ']' : '}';
  }

  static bool has_one_entry_a_line(const ContainerText& parts) {
    const auto starts_line = [](const ContainerText::Entry& entry) {
      return entry.blanks.find('\n') != std::string_view::npos;
    };
    return std::ranges::all_of(parts.entries, starts_line);
  }

  /// What puts an entry on a line of its own, indented as its siblings are.
  [[nodiscard]] std::string own_line_in(const ContainerText& parts) const {
    for (const ContainerText::Entry& entry : parts.entries) {
      if (const std::size_t end = entry.blanks.rfind('\n'); end != std::string_view::npos) {
        return line_end_ + std::string{entry.blanks.substr(end + 1)};
      }
    }
    return new_line() + indent_;
  }

  std::string_view text_;
  std::string line_end_;
  std::string indent_;
  std::string out_;
};

template <typename Value>
Value* follow_path(Value* json, std::span<const std::string> path) {
  for (auto step = path.begin(); json != nullptr && step != path.end(); ++step) {
    if (json->is_array()) {
      const auto place = static_cast<std::size_t>(Json{*step}.integer().value_or(-1));
      json = place < json->items().size() ? &json->items()[place] : nullptr;
    } else {
      json = json->find(*step);
    }
  }
  return json;
}

}  // namespace

const Json* find_at(const Json& root, std::span<const std::string> path) {
  return follow_path(&root, path);
}

Json* find_at(Json& root, std::span<const std::string> path) { return follow_path(&root, path); }

void set_at(Json& root, std::span<const std::string> path, Json value) {
  Json* json = &root;
  for (const std::string& step : path) {
    Json* next = find_at(*json, {&step, 1});
    assert(next != nullptr || json->is_object() || json->is_null());
    json = next != nullptr ? next : &json->set(step, {});
  }
  *json = std::move(value);
}

std::optional<JsonPath> path_to(const Json& root, const Location& where) {
  if (is_same_place(root.where(), where)) {
    return JsonPath{};
  }
  for (std::size_t place = 0; place < entry_count(root); ++place) {
    if (std::optional<JsonPath> path = path_to(entry_value(root, place), where)) {
      path->insert(path->begin(),
                   root.is_array() ? std::to_string(place) : root.members()[place].key);
      return path;
    }
  }
  return std::nullopt;
}

std::string edited_text(const Json& old, const Json& wanted) {
  assert(old.where().file);
  return TextEditor{old.where().file->text()}.edit(old, wanted);
}

Result<std::string> edited_bytes(const std::filesystem::path& file, std::string_view was,
                                 std::string_view text) {
  std::ifstream in{file, std::ios::binary};
  const std::string bytes{std::istreambuf_iterator<char>{in}, {}};
  if (const DecodedText now = to_utf8(bytes); !now.complete || now.text != was) {
    return Diagnostic{
        fmt::format("{} has changed on the disk, so nothing was saved", display_name(file))};
  }
  return encoded_like(bytes, text);
}

}  // namespace cardtree
