#include "view/assets/value_reader.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>

namespace cardtree::view {
namespace {

std::optional<Color> parse_color(std::string_view text) {
  if (!text.starts_with('#') || (text.size() != 4 && text.size() != 7 && text.size() != 9)) {
    return std::nullopt;
  }
  const std::size_t digits = text.size() == 4 ? 1 : 2;
  std::array<float, 4> channels{1, 1, 1, 1};
  for (std::size_t index = 0; 1 + index * digits < text.size(); ++index) {
    const char* first = &text[1 + index * digits];
    unsigned value = 0;
    if (std::from_chars(first, first + digits, value, 16).ptr != first + digits) {
      return std::nullopt;
    }
    channels.at(index) = static_cast<float>(value) / (digits == 1 ? 15.0F : 255.0F);
  }
  return Color{channels[0], channels[1], channels[2], channels[3]};
}

}  // namespace

std::span<const Json> one_or_many(const Json& json) {
  if (json.is_array()) {
    return json.items();
  }
  return {&json, json.is_null() ? 0U : 1U};
}

std::optional<double> ValueReader::value_of(const Json& json, double least, double most) const {
  for (const WorkedOut& each : worked_out_) {
    if (each.value && json.is_string() && each.written->text() == json.text()) {
      return std::clamp(*each.value, least, most);
    }
  }
  return std::nullopt;
}

std::optional<Millis> ValueReader::ms(const Json& json) {
  if (const auto computed = value_of(json, 0, kMaxMs)) {
    return static_cast<Millis>(*computed);
  }
  const auto value = json.integer();
  if (value && (*value < 0 || *value > kMaxMs)) {
    error(json.where(), fmt::format("a time must be from 0 to {} ms, not {}", kMaxMs, *value));
    return std::clamp<Millis>(*value, 0, kMaxMs);
  }
  return value;
}

std::optional<int> ValueReader::whole(const Json& json, int least, int most) {
  if (const auto computed = value_of(json, least, most)) {
    return static_cast<int>(std::floor(*computed));
  }
  const auto value = json.integer();
  if (!value) {
    return std::nullopt;
  }
  if (*value < least || *value > most) {
    error(json.where(), fmt::format("this must be from {} to {}, not {}", least, most, *value));
    return std::nullopt;
  }
  return static_cast<int>(*value);
}

std::optional<float> ValueReader::real(const Json& json, float least, float most) {
  if (const auto computed = value_of(json, least, most)) {
    return static_cast<float>(*computed);
  }
  const auto value = json.real();
  if (!value) {
    return std::nullopt;
  }
  // The slack admits a bound that a float cannot hold exactly, such as 0.1.
  if (constexpr double kSlack = 1e-7; *value < least - kSlack || *value > most + kSlack) {
    error(json.where(),
          fmt::format("this must be from {:g} to {:g}, not {}", least, most, json.text()));
    return std::nullopt;
  }
  return static_cast<float>(*value);
}

std::optional<Vec2> ValueReader::pair(const Json& json) {
  if (!json.is_array()) {
    return std::nullopt;
  }
  if (json.items().size() != 2) {
    error(json.where(), "this must be two numbers, [x, y]");
    return std::nullopt;
  }
  return Vec2{real(json.items()[0]).value_or(0), real(json.items()[1]).value_or(0)};
}

std::optional<Color> ValueReader::color(const Json& json) {
  if (!json.is_string()) {
    return std::nullopt;
  }
  const auto parsed = parse_color(json.text());
  if (!parsed) {
    error(json.where(), fmt::format("'{}' is not a colour", json.text()),
          "write it as #rgb, #rrggbb or #rrggbbaa");
  }
  return parsed;
}

void ValueReader::error(const Location& where, std::string message, std::string hint) {
  faults_.push_back({std::move(message), where, std::move(hint), Severity::error});
}

void ValueReader::warn(const Location& where, std::string message, std::string hint) {
  faults_.push_back({std::move(message), where, std::move(hint), Severity::warning});
}

}  // namespace cardtree::view
