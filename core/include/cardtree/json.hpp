#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cardtree/result.hpp"

namespace cardtree {

/// A JSON value that knows where it was written. Objects keep the order of their keys and numbers
/// keep their digits. Reading a value as the wrong kind gives an empty answer, never a fault.
class Json {
 public:
  enum class Kind : std::uint8_t { null, boolean, number, string, array, object };
  struct Member;

  Json();
  Json(bool value);
  Json(double value);
  Json(std::string value);
  Json(std::string_view value);
  Json(const char* value);
  template <std::integral Integer>
  Json(Integer value) : Json(number(std::to_string(value))) {}

  static Json array();
  static Json array(std::vector<Json> items);
  static Json object();
  /// For example `Json::object({{"hp", 3}, {"id", "rat"}})`.
  static Json object(std::vector<Member> members);
  /// A number with exactly these digits.
  static Json number(std::string digits);

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] bool is_null() const { return kind_ == Kind::null; }
  [[nodiscard]] bool is_number() const { return kind_ == Kind::number; }
  [[nodiscard]] bool is_string() const { return kind_ == Kind::string; }
  [[nodiscard]] bool is_array() const { return kind_ == Kind::array; }
  [[nodiscard]] bool is_object() const { return kind_ == Kind::object; }

  /// A string's contents, a number's digits, "true" or "false"; else "".
  [[nodiscard]] const std::string& text() const { return text_; }
  /// Takes 8, 8.0 and "8".
  [[nodiscard]] std::optional<std::int64_t> integer() const;
  /// Takes 0.5 and "0.5".
  [[nodiscard]] std::optional<double> real() const;
  /// Takes true and "true".
  [[nodiscard]] std::optional<bool> boolean() const;
  [[nodiscard]] const std::vector<Json>& items() const { return items_; }
  [[nodiscard]] const std::vector<Member>& members() const { return members_; }
  [[nodiscard]] std::vector<Json>& items() { return items_; }
  [[nodiscard]] std::vector<Member>& members() { return members_; }

  /// Null if the key is absent. Takes time in proportion to the number of keys.
  [[nodiscard]] const Json* find(std::string_view key) const;
  [[nodiscard]] Json* find(std::string_view key);
  /// A null value if the key is absent.
  const Json& operator[](std::string_view key) const;

  /// Makes this an object if it is null, and adds or replaces a key. Returns the stored value.
  Json& set(std::string key, Json value);
  void erase(std::string_view key);
  /// Makes this an array if it is null, and appends. Returns the stored value.
  Json& push(Json item);

  /// The value's own bytes in its file.
  [[nodiscard]] const Location& where() const { return where_; }
  void locate(Location where) { where_ = std::move(where); }

  /// Compares meaning: not places, the order of keys, or 8 against 8.0.
  bool operator==(const Json& other) const;

 private:
  Kind kind_ = Kind::null;
  std::string text_;
  std::vector<Json> items_;
  std::vector<Member> members_;
  Location where_;
};

struct Json::Member {
  std::string key{};
  Json value{};
  /// The key's bytes.
  Location where{};
};

inline Json Json::array() { return array(std::vector<Json>{}); }

struct JsonOptions {
  std::size_t max_bytes = std::size_t{16} << 20U;
  int max_depth = 96;
  /// With this the later of two equal keys is kept; without it they are an error.
  bool allow_repeated_keys = false;
};

/// Takes UTF-8 or UTF-16, a byte order mark, comments and trailing commas. `name` is for messages.
Result<Json> parse_json(std::string_view bytes, std::string name, const JsonOptions& options = {});
Result<Json> read_json(const std::filesystem::path& file, const JsonOptions& options = {});

enum class JsonLayout : std::uint8_t {
  /// One line, no spaces.
  compact,
  /// Indented, with whatever fits in a line kept on one. Ends in a newline.
  readable
};

std::string to_string(const Json& json, JsonLayout layout = JsonLayout::compact);

}  // namespace cardtree
