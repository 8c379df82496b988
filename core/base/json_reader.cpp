#include "core/base/json_reader.hpp"

#include "core/base/rapidjson_stack.hpp"

#include <fmt/core.h>
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <fstream>
#include <numeric>

#include "core/base/encoding.hpp"
#include "core/base/limits.hpp"

namespace cardtree {
namespace {

/// RapidJSON works on copies of its own streams, which hides the position from a handler.
struct TextStream {
  using Ch = char;
  std::string_view text;
  std::size_t at = 0;

  // NOLINTBEGIN(readability-identifier-naming,readability-convert-member-functions-to-static)
  [[nodiscard]] char Peek() const { return at < text.size() ? text[at] : '\0'; }
  char Take() { return at < text.size() ? text[at++] : '\0'; }
  [[nodiscard]] std::size_t Tell() const { return at; }
  char* PutBegin() { return nullptr; }
  void Put(char /*unused*/) {}
  std::size_t PutEnd(char* /*unused*/) { return 0; }
  // NOLINTEND(readability-identifier-naming,readability-convert-member-functions-to-static)
};

constexpr unsigned kFlags = rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag |
                            rapidjson::kParseValidateEncodingFlag |
                            rapidjson::kParseNumbersAsStringsFlag;

/// Follows the reader's events without building anything, and stops at an entry past the limit.
class EntryCounter : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, EntryCounter> {
 public:
  EntryCounter(const EntryLimit& limit, int max_depth) : limit_(limit), max_depth_(max_depth) {}

  [[nodiscard]] bool is_past_limit() const { return count_ > limit_.most; }

  // NOLINTBEGIN(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)
  bool Default() {
    count_ += depth_ == 2 && limit_.counts(holder_, key_) ? 1 : 0;
    return !is_past_limit();
  }
  bool Key(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    if (depth_ == 1) {
      holder_.assign(text, size);
      key_.clear();
    } else if (depth_ == 2) {
      key_.assign(text, size);
    }
    return true;
  }
  bool StartObject() { return Default() && ++depth_ <= max_depth_; }
  bool StartArray() { return StartObject(); }
  bool EndObject(rapidjson::SizeType /*count*/) { return depth_-- > 0; }
  bool EndArray(rapidjson::SizeType count) { return EndObject(count); }
  // NOLINTEND(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)

 private:
  const EntryLimit& limit_;
  int max_depth_;
  int depth_ = 0;
  std::size_t count_ = 0;
  std::string holder_;
  std::string key_;
};

/// Its offset. Any other fault of the text is left for the builder to report.
std::optional<std::uint32_t> first_entry_past(const EntryLimit& limit, std::string_view text,
                                              const JsonOptions& options) {
  // An entry takes two bytes at least.
  if (!limit.counts || text.size() / 2 <= limit.most) {
    return std::nullopt;
  }
  TextStream stream{text};
  EntryCounter counter{limit, options.max_depth};
  rapidjson::Reader{}.Parse<kFlags>(stream, counter);
  return counter.is_past_limit() ? std::optional{static_cast<std::uint32_t>(stream.at - 1)}
                                 : std::nullopt;
}

/// Turns the reader's events into located values.
class JsonBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, JsonBuilder> {
 public:
  JsonBuilder(std::shared_ptr<const SourceFile> file, const TextStream& stream,
              const JsonOptions& options, Diagnostics& faults)
      : file_(std::move(file)), stream_(stream), options_(options), faults_(faults) {}

  Json take() { return std::move(root_); }

  // NOLINTBEGIN(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)
  bool Null() { return add({}, token()); }
  bool Bool(bool value) { return add(value, token()); }
  bool RawNumber(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    return add(Json::number({text, size}), token());
  }
  bool String(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    return add(std::string{text, size}, token());
  }
  bool Key(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    open_.back().members().push_back({{text, size}, {}, token()});
    return true;
  }
  bool StartObject() { return open(Json::object()); }
  bool StartArray() { return open(Json::array()); }
  bool EndObject(rapidjson::SizeType /*count*/) { return close(); }
  bool EndArray(rapidjson::SizeType /*count*/) { return close(); }
  // NOLINTEND(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)

 private:
  /// The place of the token just read. It lies between the last token's end and the stream's
  /// position, after any separators and comments.
  Location token() {
    const std::string_view text = stream_.text.substr(0, stream_.at);
    std::size_t begin = last_end_;
    while ((begin = text.find_first_not_of(" \t\r\n,:", begin)) < text.size() &&
           text[begin] == '/') {
      begin = text[begin + 1] == '*' ? text.find("*/", begin + 2) + 2 : text.find('\n', begin);
    }
    begin = std::min(begin, text.size());
    last_end_ = text.size();
    return {file_, static_cast<std::uint32_t>(begin),
            static_cast<std::uint32_t>(last_end_ - begin)};
  }

  bool add(Json value, Location where) {
    value.locate(std::move(where));
    if (open_.empty()) {
      root_ = std::move(value);
    } else if (open_.back().is_array()) {
      open_.back().push(std::move(value));
    } else {
      open_.back().members().back().value = std::move(value);
    }
    return true;
  }

  bool open(Json container) {
    container.locate(token());
    if (std::ssize(open_) >= options_.max_depth) {
      faults_.push_back(
          {fmt::format("JSON is nested deeper than the limit of {} levels", options_.max_depth),
           container.where()});
      return false;
    }
    open_.push_back(std::move(container));
    return true;
  }

  bool close() {
    Json container = std::move(open_.back());
    open_.pop_back();
    drop_repeated_keys(container.members());
    Location where = container.where();
    // After a trailing comma, RapidJSON ends the container before it takes the bracket.
    const char last = stream_.text[stream_.at - 1];
    last_end_ = stream_.at + (last == ']' || last == '}' ? 0 : 1);
    where.length = static_cast<std::uint32_t>(last_end_) - where.offset;
    return add(std::move(container), std::move(where));
  }

  /// Keeps the last of each key.
  void drop_repeated_keys(std::vector<Json::Member>& members) {
    order_.resize(members.size());
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::sort(order_, [&](std::size_t left, std::size_t right) {
      return std::tie(members[left].key, left) < std::tie(members[right].key, right);
    });
    for (std::size_t place = 1; place < order_.size(); ++place) {
      Json::Member& earlier = members[order_[place - 1]];
      const Json::Member& later = members[order_[place]];
      if (earlier.key != later.key) {
        continue;
      }
      if (!options_.allow_repeated_keys) {
        faults_.push_back({fmt::format("the key '{}' is repeated", later.key), later.where,
                           fmt::format("it is also on line {}; keep one", earlier.where.line())});
      }
      earlier.where = {};
    }
    std::erase_if(members, [](const Json::Member& member) { return !member.where.file; });
  }

  std::shared_ptr<const SourceFile> file_;
  const TextStream& stream_;
  const JsonOptions& options_;
  Diagnostics& faults_;
  std::vector<Json> open_;
  std::vector<std::size_t> order_;
  Json root_;
  std::size_t last_end_ = 0;
};

/// Names the likely cause where RapidJSON names only what it expected.
Diagnostic explain_syntax_error(rapidjson::ParseErrorCode code, const Location& where) {
  const std::string_view text = where.file->text();
  const std::string_view rest = text.substr(std::min<std::size_t>(where.offset, text.size()));
  const std::string_view line = text.substr(where.file->line_start(where.line()));
  const std::string_view own_line = line.substr(0, line.find('\n'));
  if (code == rapidjson::kParseErrorStringInvalidEncoding && !rest.empty() &&
      static_cast<unsigned char>(rest[0]) >= ' ') {
    return {"this text is not valid UTF-8", where,
            "the file seems to be in a legacy encoding such as CP949 or Windows-1252; save it as "
            "UTF-8"};
  }
  // An editor may save an empty file as a byte order mark alone, which is too short to be decoded.
  if (code == rapidjson::kParseErrorDocumentEmpty || text == "\xEF\xBB\xBF" || text == "\xFF\xFE" ||
      text == "\xFE\xFF") {
    return {"the file is empty", where, "it should hold a JSON object: { ... }"};
  }
  if (starts_with_curly_quote(rest) || own_line.find("”") != std::string_view::npos) {
    return {"curly quotes are not JSON", where,
            "use straight double quotes (\"), and turn off smart quotes in the editor"};
  }
  if (rest.starts_with('\'')) {
    return {"single quotes are not JSON", where, "use double quotes (\")"};
  }
  if (starts_with_odd_space(rest)) {
    return {"a non-breaking or wide space is not JSON", where, "replace it with a plain space"};
  }
  if (rest.empty()) {
    return {"the JSON ends too soon", where, "a closing } or ] is missing, or it was cut short"};
  }
  if (code == rapidjson::kParseErrorStringInvalidEncoding ||
      (code == rapidjson::kParseErrorStringEscapeInvalid && !rest.starts_with('\\'))) {
    return {"a string holds a line break, tab or other control character", where,
            "is its closing quote missing?"};
  }
  return {fmt::format("not valid JSON: {}", rapidjson::GetParseError_En(code)), where};
}

Diagnostic too_large(std::string_view name, const JsonOptions& options) {
  const bool whole = options.max_bytes % (1U << 20U) == 0;
  return {fmt::format("{} is larger than the limit of {} {}", name,
                      whole ? options.max_bytes >> 20U : options.max_bytes,
                      whole ? "MiB" : "bytes")};
}

std::optional<Json> parse_bytes(std::string_view bytes, std::string name,
                                const JsonOptions& options, Diagnostics& faults,
                                const EntryLimit& limit = {}) {
  if (bytes.size() > options.max_bytes) {
    faults.push_back(too_large(name, options));
    return std::nullopt;
  }
  DecodedText decoded = to_utf8(bytes);
  const auto file = std::make_shared<const SourceFile>(std::move(name), std::move(decoded.text));
  if (!decoded.complete) {
    faults.push_back({"the file's encoding is neither UTF-8 nor whole UTF-16",
                      {file, static_cast<std::uint32_t>(file->text().size()), 1},
                      "save it as UTF-8"});
    return std::nullopt;
  }
  if (const std::optional<std::uint32_t> offset = first_entry_past(limit, file->text(), options)) {
    faults.push_back({limit.message, {file, *offset, 1}});
    return std::nullopt;
  }
  TextStream stream{file->text()};
  JsonBuilder builder{file, stream, options, faults};
  const rapidjson::ParseResult parsed = rapidjson::Reader{}.Parse<kFlags>(stream, builder);
  if (parsed.IsError()) {
    if (parsed.Code() != rapidjson::kParseErrorTermination) {
      const auto offset = static_cast<std::uint32_t>(parsed.Offset());
      faults.push_back(explain_syntax_error(parsed.Code(), {file, offset, 1}));
    }
    return std::nullopt;
  }
  if (stream.at < stream.text.size()) {
    faults.push_back({"a zero byte is not JSON", {file, static_cast<std::uint32_t>(stream.at), 1}});
    return std::nullopt;
  }
  return builder.take();
}

std::optional<Json> parse_file(const std::filesystem::path& file, const JsonOptions& options,
                               Diagnostics& faults, const EntryLimit& limit = {}) {
  const std::string name = display_name(file);
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (!error && size > options.max_bytes) {
    faults.push_back(too_large(name, options));
    return std::nullopt;
  }
  std::string bytes(error ? 0 : size, '\0');
  if (error || !std::ifstream{file, std::ios::binary}.read(bytes.data(), std::ssize(bytes))) {
    faults.push_back(
        {fmt::format("cannot read {}: {}", name, error ? error.message() : "it would not open")});
    return std::nullopt;
  }
  return parse_bytes(bytes, name, options, faults, limit);
}

Result<Json> value_or_faults(std::optional<Json> value, Diagnostics faults) {
  if (!faults.empty()) {
    return faults;
  }
  return std::move(*value);
}

}  // namespace

std::string display_name(const std::filesystem::path& path) {
  const std::u8string name = path.lexically_normal().generic_u8string();
  return {name.begin(), name.end()};
}

Result<Json> parse_json(std::string_view bytes, std::string name, const JsonOptions& options) {
  Diagnostics faults;
  std::optional<Json> value = parse_bytes(bytes, std::move(name), options, faults);
  return value_or_faults(std::move(value), std::move(faults));
}

Result<Json> read_json(const std::filesystem::path& file, const JsonOptions& options) {
  return read_json(file, options, {});
}

Result<Json> read_json(const std::filesystem::path& file, const JsonOptions& options,
                       const EntryLimit& limit) {
  Diagnostics faults;
  std::optional<Json> value = parse_file(file, options, faults, limit);
  return value_or_faults(std::move(value), std::move(faults));
}

std::optional<Json> read_json(const std::filesystem::path& file, Diagnostics& faults) {
  // A key with a colon patches a definition, and adds none.
  const auto is_definition = [](std::string_view holder, std::string_view key) {
    return holder != "pack" && !key.empty() && key.find(':') == std::string_view::npos;
  };
  return parse_file(file, {}, faults,
                    {.most = kMaxDefinitions,
                     .counts = is_definition,
                     .message = fmt::format("this file has more than the limit of {} definitions",
                                            kMaxDefinitions)});
}

}  // namespace cardtree
