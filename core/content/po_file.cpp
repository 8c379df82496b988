#include "core/content/po_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <memory>
#include <set>
#include <utility>

#include "core/base/encoding.hpp"
#include "core/base/utf8.hpp"

namespace cardtree {
namespace {

constexpr std::string_view kPoEscapes = "ntrabfv\\\"";
constexpr std::string_view kPoEscaped = "\n\t\r\a\b\f\v\\\"";
constexpr std::string_view kSaveAsUtf8 =
    "save it as UTF-8, or convert it with `msgconv --to-code=UTF-8`";

bool is_valid_utf8(std::string_view text) {
  while (!text.empty()) {
    const std::size_t before = text.size();
    if (take_character(text) == kReplacementCharacter && before - text.size() == 1) {
      return false;
    }
  }
  return true;
}

/// Reads a line at a time, so that a fault costs only the message that it is in.
class PoParser {
 public:
  explicit PoParser(std::shared_ptr<const SourceFile> file) : file_(std::move(file)) {}

  PoFile parse() && {
    for (std::string_view rest = file_->text(); !rest.empty();) {
      const std::size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
      read_line(without_margins(rest.substr(0, end)));
      rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    finish_message();
    return std::move(read_);
  }

 private:
  /// The last keyword of the message so far.
  enum class Reached : std::uint8_t { nothing, context, source, translation };

  [[nodiscard]] Location place_of(std::string_view part) const {
    return {file_, static_cast<std::uint32_t>(part.data() - file_->text().data()),
            static_cast<std::uint32_t>(part.size())};
  }

  void fail(std::string message, const Location& where, std::string_view hint = "") {
    constexpr std::size_t kMostFaults = 20;
    if (!std::exchange(is_broken_, true) && read_.faults.size() < kMostFaults) {
      read_.faults.push_back({std::move(message), where, std::string{hint}});
    }
  }

  void read_line(std::string_view line) {
    const bool is_obsolete = line.starts_with("#~");
    if (is_obsolete) {
      line = without_margins(line.substr(2));
    }
    if (line.starts_with(is_obsolete ? "|" : "#|")) {
      read_previous(without_margins(line.substr(line.find('|') + 1)));
    } else if (line.starts_with('#')) {
      read_comment(line.substr(1));
    } else if (line.starts_with('"') && open_ != nullptr) {
      read_string(line, *open_);
    } else if (!line.empty()) {
      read_keyword(line);
      message_.is_obsolete = is_obsolete;
    }
  }

  void begin_part() {
    if (reached_ == Reached::translation) {
      finish_message();
    }
  }

  void read_comment(std::string_view text) {
    begin_part();
    const std::string_view rest = without_margins(text.substr(text.empty() ? 0 : 1));
    if (text.starts_with('.')) {
      message_.notes.emplace_back(rest);
    } else if (text.starts_with(':')) {
      message_.references.emplace_back(rest);
    } else if (text.starts_with(',')) {
      for (const std::string_view written : split_at(rest, ',')) {
        if (const std::string_view flag = without_margins(written); flag == "fuzzy") {
          message_.is_fuzzy = true;
        } else if (!flag.empty()) {
          message_.flags.emplace_back(flag);
        }
      }
    } else if (is_valid_utf8(text)) {
      message_.comments.emplace_back(text.substr(text.starts_with(' ') ? 1 : 0));
    } else {
      fail("this comment is not UTF-8", place_of(text), kSaveAsUtf8);
    }
  }

  void read_previous(std::string_view line) {
    begin_part();
    const std::size_t quote = line.find('"');
    if (quote != 0) {
      is_in_previous_ = without_margins(line.substr(0, quote)) == "msgid";
    }
    if (is_in_previous_ && quote != std::string_view::npos) {
      read_string(line.substr(quote), message_.previous);
    }
  }

  void read_keyword(std::string_view line) {
    const std::string_view keyword = line.substr(0, line.find_first_of(" \t\""));
    if (keyword == "msgctxt" || keyword == "msgid") {
      if (reached_ >= Reached::source || (keyword == "msgctxt" && reached_ == Reached::context)) {
        finish_message();
      }
      reached_ = keyword == "msgid" ? Reached::source : Reached::context;
      open_ = keyword == "msgid" ? &message_.source : &message_.context;
      start_ = place_of(line);
    } else if (keyword == "msgid_plural" && reached_ == Reached::source) {
      open_ = &message_.plural_source.emplace();
    } else if ((keyword == "msgstr" || keyword == "msgstr[0]") && reached_ == Reached::source) {
      reached_ = Reached::translation;
      open_ = &message_.translation;
    } else if (keyword.starts_with("msgstr[") && reached_ == Reached::translation) {
      open_ = &message_.plural_translations.emplace_back();
    } else if (keyword.find("\xC2\xA0") != std::string_view::npos) {
      fail("this line has a non-breaking space outside its quotes", place_of(keyword),
           "type a plain space in its place");
      return;
    } else {
      const bool is_conflict = line.starts_with("<<<<<<<") || line.starts_with(">>>>>>>");
      fail(is_conflict ? "a merge has left a conflict here" : "this line is no part of a message",
           place_of(line), "a message is msgctxt, msgid and msgstr, each with a string in quotes");
      return;
    }
    read_string(without_margins(line.substr(keyword.size())), *open_);
  }

  /// One or more strings in quotes, and then perhaps a comment.
  void read_string(std::string_view text, std::string& into) {
    if (&into == &message_.translation) {
      const Location here = place_of(text);
      Location& where = message_.where;
      where = into.empty()
                  ? here
                  : Location{file_, where.offset, here.offset + here.length - where.offset};
    }
    const std::string_view whole = text;
    while (text.data() == whole.data() || !(text.empty() || text.starts_with('#'))) {
      if (!text.starts_with('"')) {
        fail(text.data() == whole.data() ? "a string in straight quotes must follow"
                                         : "these words are outside the quotes",
             place_of(text), R"(write \" for a quote within a string)");
        return;
      }
      text.remove_prefix(1);
      while (!text.empty() && !text.starts_with('"')) {
        const std::size_t plain = std::min(text.find_first_of("\"\\"), text.size());
        into += text.substr(0, plain);
        text.remove_prefix(plain);
        if (text.starts_with('\\')) {
          read_escape(text, into);
        }
      }
      if (text.empty()) {
        fail("this string is never closed", place_of(whole), "end each line of it with a quote");
        return;
      }
      text = without_margins(text.substr(1));
    }
  }

  void read_escape(std::string_view& text, std::string& into) {
    const std::string_view escape = text.substr(0, 2);
    text.remove_prefix(escape.size());
    if (const std::size_t known = kPoEscapes.find(escape.back());
        escape.size() == 2 && known != std::string_view::npos) {
      into += kPoEscaped[known];
      return;
    }
    const bool is_hex = escape.back() == 'x';
    const char* first = is_hex ? text.data() : escape.data() + 1;
    const char* line_end = text.data() + text.size();
    unsigned char byte = 0;
    const auto [end, error] =
        std::from_chars(first, first + std::min<std::ptrdiff_t>(is_hex ? 2 : 3, line_end - first),
                        byte, is_hex ? 16 : 8);
    if (error != std::errc{}) {
      fail("unknown escape", place_of(escape), R"(write \\ for a backslash)");
      return;
    }
    into += static_cast<char>(byte);
    text = {end, static_cast<std::size_t>(line_end - end)};
  }

  void finish_message() {
    if (reached_ == Reached::context || reached_ == Reached::source) {
      fail("this message has no msgstr", start_, R"(add the line msgstr "")");
    } else if (reached_ == Reached::nothing) {
      // Comments at the end of the file stay with the last message.
      if (!read_.messages.empty()) {
        std::vector<std::string>& kept = read_.messages.back().comments;
        kept.insert(kept.end(), message_.comments.begin(), message_.comments.end());
      }
    } else if (!is_valid_utf8(message_.translation) || !is_valid_utf8(message_.source)) {
      fail("this message is not UTF-8", message_.where, kSaveAsUtf8);
    } else if (!is_broken_ && !message_.is_obsolete &&
               !seen_.emplace(message_.context, message_.source).second) {
      fail("this message is in the file twice", start_, "remove one of the two");
    }
    if (!is_broken_ && reached_ == Reached::translation) {
      read_.messages.push_back(std::move(message_));
    }
    message_ = {};
    reached_ = Reached::nothing;
    open_ = nullptr;
    is_broken_ = false;
  }

  std::shared_ptr<const SourceFile> file_;
  PoFile read_;
  std::set<std::pair<std::string, std::string>> seen_;
  PoMessage message_;
  Location start_;
  /// The string that a line in quotes continues.
  std::string* open_ = nullptr;
  Reached reached_ = Reached::nothing;
  bool is_in_previous_ = false;
  bool is_broken_ = false;
};

/// The fault of a file that declares another encoding than UTF-8, and makes use of it.
std::optional<Diagnostic> charset_fault(const std::shared_ptr<const SourceFile>& file) {
  const std::string& text = file->text();
  const std::string type = lower_case(parse_po_header(text).field("Content-Type"));
  const std::size_t equals = type.find("charset=");
  const std::string charset = equals == std::string::npos ? "utf-8" : type.substr(equals + 8);
  const auto is_ascii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
  // A new template says "CHARSET".
  if (charset == "utf-8" || charset == "utf8" || charset == "charset" ||
      std::ranges::all_of(text, is_ascii)) {
    return std::nullopt;
  }
  const std::size_t place = text.find("charset=");
  return Diagnostic{fmt::format("this file is in the encoding '{}'", charset),
                    {file, static_cast<std::uint32_t>(place == std::string::npos ? 0 : place), 7},
                    std::string{kSaveAsUtf8}};
}

std::string po_quoted(std::string_view text) {
  std::string written = "\"";
  for (const char c : text) {
    if (const std::size_t known = kPoEscaped.find(c); known != std::string_view::npos) {
      written += {'\\', kPoEscapes[known]};
    } else if (static_cast<unsigned char>(c) < ' ') {
      written += fmt::format("\\{:03o}", static_cast<int>(c));
    } else {
      written += c;
    }
  }
  return written + '"';
}

/// A text of several lines starts with an empty string, as gettext writes it.
void write_po_string(std::string& out, std::string_view prefix, std::string_view keyword,
                     std::string_view text) {
  const bool is_one_line = text.find('\n') == std::string_view::npos;
  out += fmt::format("{}{} {}\n", prefix, keyword, po_quoted(is_one_line ? text : ""));
  while (!is_one_line && !text.empty()) {
    const std::size_t length = std::min(text.find('\n'), text.size() - 1) + 1;
    out += fmt::format("{}{}\n", prefix, po_quoted(text.substr(0, length)));
    text.remove_prefix(length);
  }
}

void write_po_comments(std::string& out, std::string_view mark,
                       const std::vector<std::string>& comments) {
  for (const std::string& comment : comments) {
    for (const std::string_view line : split_at(comment, '\n')) {
      out += fmt::format("{}{}{}\n", mark, line.empty() ? "" : " ", line);
    }
  }
}

}  // namespace

std::vector<std::string_view> split_at(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    parts.push_back(text.substr(0, end));
  }
  return parts;
}

std::string_view without_margins(std::string_view text) {
  constexpr std::string_view kWhite = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kWhite), text.size()));
  return text.substr(0, text.find_last_not_of(kWhite) + 1);
}

const PoMessage* PoFile::header() const {
  const auto found = std::ranges::find_if(messages, &PoMessage::is_header);
  return found == messages.end() ? nullptr : &*found;
}

std::string PoFile::field(std::string_view name) const {
  if (const PoMessage* lines = header()) {
    for (const std::string_view line : split_at(lines->translation, '\n')) {
      const std::size_t colon = line.find(':');
      if (colon != std::string_view::npos &&
          lower_case(line.substr(0, colon)) == lower_case(name)) {
        return std::string{without_margins(line.substr(colon + 1))};
      }
    }
  }
  return {};
}

PoFile parse_po(std::string_view bytes, std::string name) {
  DecodedText decoded = to_utf8(bytes);
  // A byte order mark settles the encoding, whatever the header still says.
  const bool was_marked = decoded.text.size() != bytes.size();
  const auto file = std::make_shared<const SourceFile>(std::move(name), std::move(decoded.text));
  if (!decoded.complete) {
    const Location end{file, static_cast<std::uint32_t>(file->text().size()), 0};
    return {.faults = {{"the text breaks off here", end, std::string{kSaveAsUtf8}}}};
  }
  if (const std::optional<Diagnostic> fault = was_marked ? std::nullopt : charset_fault(file)) {
    return {.faults = {*fault}};
  }
  return PoParser{file}.parse();
}

PoFile parse_po_header(std::string_view bytes) {
  constexpr std::size_t kLongestHeader = 8192;
  std::string text = to_utf8(bytes.substr(0, kLongestHeader)).text;
  text.resize(std::min(text.find("msgid", text.find("msgstr")), text.size()));
  // The fields that matter are ASCII. A translator's name in an old encoding must not hide them.
  std::erase_if(text, [](char c) { return static_cast<unsigned char>(c) >= 0x80; });
  return PoParser{std::make_shared<const SourceFile>("", std::move(text))}.parse();
}

std::string write_po(std::span<const PoMessage> messages) {
  std::string out;
  for (const PoMessage& message : messages) {
    out += out.empty() ? "" : "\n";
    write_po_comments(out, "#", message.comments);
    write_po_comments(out, "#.", message.notes);
    write_po_comments(out, "#:", message.references);
    std::string flags = message.is_fuzzy ? ", fuzzy" : "";
    for (const std::string& flag : message.flags) {
      flags += ", " + flag;
    }
    out += flags.empty() ? "" : "#" + flags + "\n";
    if (!message.previous.empty()) {
      write_po_string(out, message.is_obsolete ? "#~| " : "#| ", "msgid", message.previous);
    }
    const std::string_view prefix = message.is_obsolete ? "#~ " : "";
    if (!message.context.empty()) {
      write_po_string(out, prefix, "msgctxt", message.context);
    }
    write_po_string(out, prefix, "msgid", message.source);
    if (message.plural_source) {
      write_po_string(out, prefix, "msgid_plural", *message.plural_source);
    }
    write_po_string(out, prefix, message.plural_source ? "msgstr[0]" : "msgstr",
                    message.translation);
    for (std::size_t form = 0; form < message.plural_translations.size(); ++form) {
      write_po_string(out, prefix, fmt::format("msgstr[{}]", form + 1),
                      message.plural_translations[form]);
    }
  }
  return out;
}

}  // namespace cardtree
