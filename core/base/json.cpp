#include "cardtree/json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <locale>
#include <sstream>

#include "core/base/fraction.hpp"

namespace cardtree {

Json::Json() = default;
Json::Json(bool value) : kind_(Kind::boolean), text_(value ? "true" : "false") {}
Json::Json(double value) : Json(std::isfinite(value) ? number(fmt::format("{}", value)) : Json{}) {}
Json::Json(std::string value) : kind_(Kind::string), text_(std::move(value)) {}
Json::Json(std::string_view value) : Json(std::string{value}) {}
Json::Json(const char* value) : Json(std::string{value}) {}

Json Json::array(std::vector<Json> items) {
  Json json;
  json.kind_ = Kind::array;
  json.items_ = std::move(items);
  return json;
}

Json Json::object() { return object(std::vector<Member>{}); }

Json Json::object(std::vector<Member> members) {
  Json json;
  json.kind_ = Kind::object;
  json.members_ = std::move(members);
  return json;
}

Json Json::number(std::string digits) {
  Json json{std::move(digits)};
  json.kind_ = Kind::number;
  return json;
}

std::optional<std::int64_t> Json::integer() const {
  std::int64_t plain = 0;
  const char* end = text_.data() + text_.size();
  if (const auto [stop, error] = std::from_chars(text_.data(), end, plain);
      error == std::errc{} && stop == end && plain != INT64_MIN) {
    return plain;
  }
  const auto value = parse_decimal(text_);
  return value && value->denominator == 1 ? std::optional{value->numerator} : std::nullopt;
}

std::optional<double> Json::real() const {
  std::istringstream stream{text_};
  stream.imbue(std::locale::classic());
  double value = 0;
  stream >> value;
  return !stream.fail() && stream.eof() && std::isfinite(value) ? std::optional{value}
                                                                : std::nullopt;
}

std::optional<bool> Json::boolean() const {
  return text_ == "true" || text_ == "false" ? std::optional{text_ == "true"} : std::nullopt;
}

const Json* Json::find(std::string_view key) const {
  const auto found = std::ranges::find(members_, key, &Member::key);
  return found == members_.end() ? nullptr : &found->value;
}

Json* Json::find(std::string_view key) {
  const auto found = std::ranges::find(members_, key, &Member::key);
  return found == members_.end() ? nullptr : &found->value;
}

const Json& Json::operator[](std::string_view key) const {
  static const Json kNull;
  const Json* found = find(key);
  return found != nullptr ? *found : kNull;
}

Json& Json::set(std::string key, Json value) {
  kind_ = Kind::object;
  if (Json* found = find(key)) {
    return *found = std::move(value);
  }
  members_.push_back({std::move(key), std::move(value), {}});
  return members_.back().value;
}

void Json::erase(std::string_view key) {
  std::erase_if(members_, [key](const Member& member) { return member.key == key; });
}

Json& Json::push(Json item) {
  kind_ = Kind::array;
  return items_.emplace_back(std::move(item));
}

bool Json::operator==(const Json& other) const {
  if (kind_ != other.kind_ || members_.size() != other.members_.size()) {
    return false;
  }
  if (text_ != other.text_) {
    const auto value = parse_decimal(text_);
    return is_number() && value && value == parse_decimal(other.text_);
  }
  for (std::size_t place = 0; place < members_.size(); ++place) {
    const Member& member = members_[place];
    const Member& facing = other.members_[place];
    const Json* twin = facing.key == member.key ? &facing.value : other.find(member.key);
    if (twin == nullptr || !(*twin == member.value)) {
      return false;
    }
  }
  return items_ == other.items_;
}

}  // namespace cardtree
