#include "view/theme/color_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "core/content/schema.hpp"

namespace cardtree::view {
namespace {

/// How far calls and names may lead into each other.
constexpr int kDeepestColor = 16;

void skip_spaces(std::string_view& rest) {
  rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
}

std::string_view take_word(std::string_view& rest) {
  skip_spaces(rest);
  const std::string_view word = rest.substr(0, rest.find_first_of(" (),"));
  rest.remove_prefix(word.size());
  return word;
}

bool take_sign(std::string_view& rest, char sign) {
  skip_spaces(rest);
  const bool is_next = rest.starts_with(sign);
  rest.remove_prefix(is_next ? 1 : 0);
  return is_next;
}

Rgba nearest_bytes(const Color& color) {
  const auto byte = [](float share) { return static_cast<std::uint8_t>(std::lround(share * 255)); };
  return {byte(color.r), byte(color.g), byte(color.b), byte(color.a)};
}

}  // namespace

ThemeColor ColorReader::read(const Json& json) {
  return json.is_string() ? parse(json, 0).value_or(ThemeColor{}) : ThemeColor{};
}

Rgba ColorReader::read_fixed(const Json& json) {
  const ThemeColor color = read(json);
  if (color.from_tint) {
    reader_.error(json.where(), "there is no tint here", "only plates and labels have one");
  }
  return color.color;
}

Palette ColorReader::palette() {
  for (const Json::Member& member : names_.members()) {
    named(member.key, member.value, 0);
  }
  Palette palette;
#define CARDTREE_COLOR(name, doc) palette.name = read_fixed(names_[#name]);
#include "view/theme/theme_table.hpp"
  return palette;
}

std::optional<ThemeColor> ColorReader::parse(const Json& json, int depth) {
  std::string_view rest = json.text();
  const std::optional<ThemeColor> color = take_color(rest, json, depth);
  skip_spaces(rest);
  return color && !rest.empty() ? refuse(json) : color;
}

std::optional<ThemeColor> ColorReader::take_color(std::string_view& rest, const Json& whole,
                                                  int depth) {
  if (depth > kDeepestColor) {
    reader_.error(whole.where(),
                  fmt::format("this colour is made from itself, or nests deeper than the limit of "
                              "{} levels",
                              kDeepestColor));
    return std::nullopt;
  }
  const std::string_view word = take_word(rest);
  if (take_sign(rest, '(')) {
    return word == "mix" || word == "fade" ? take_call(word == "mix", rest, whole, depth + 1)
                                           : refuse(whole);
  }
  if (word.starts_with('#')) {
    Json digits{word};
    digits.locate(whole.where());
    const std::optional<Color> color = reader_.color(digits);
    return color ? std::optional{ThemeColor{nearest_bytes(*color)}} : std::nullopt;
  }
  if (word == "tint") {
    return ThemeColor{.from_tint = 0};
  }
  if (word == "none") {
    return ThemeColor{};
  }
  return word.empty() ? refuse(whole) : named(word, whole, depth + 1);
}

std::optional<ThemeColor> ColorReader::take_call(bool mixes, std::string_view& rest,
                                                 const Json& whole, int depth) {
  std::vector<ThemeColor> colors;
  while (colors.size() < (mixes ? 2U : 1U)) {
    const std::optional<ThemeColor> color = take_color(rest, whole, depth);
    if (!color || !take_sign(rest, ',')) {
      return color ? refuse(whole) : color;
    }
    colors.push_back(*color);
  }
  const double written = Json{take_word(rest)}.real().value_or(-1);
  if (written < 0 || written > 1 || !take_sign(rest, ')')) {
    return refuse(whole);
  }
  auto share = static_cast<float>(written);
  ThemeColor first = colors.front();
  ThemeColor second = colors.back();
  if (!mixes) {
    first.opacity *= share;
    return first.from_tint ? first : ThemeColor{first.color.faded(share)};
  }
  if (second.from_tint) {
    std::swap(first, second);
    share = 1 - share;
  }
  if (!first.from_tint) {
    return ThemeColor{mix(first.color, second.color, share)};
  }
  if (second.from_tint || first != ThemeColor{.from_tint = 0}) {
    reader_.error(whole.where(), "the tint can be mixed only once, and before it is faded",
                  "write it as fade(mix(tint, shade, 0.5), 0.8)");
    return std::nullopt;
  }
  return ThemeColor{second.color, share};
}

std::optional<ThemeColor> ColorReader::named(std::string_view name, const Json& whole, int depth) {
  if (const auto found = known_.find(name); found != known_.end()) {
    return found->second;
  }
  const Json* written = names_.find(name);
  if (written == nullptr) {
    std::vector<std::string_view> names;
    for (const Json::Member& member : names_.members()) {
      names.emplace_back(member.key);
    }
    reader_.error(whole.where(), fmt::format("there is no colour '{}'", name),
                  suggest(name, names));
    return std::nullopt;
  }
  const std::optional<ThemeColor> color = parse(*written, depth);
  known_.insert_or_assign(std::string{name}, color);
  return color;
}

std::nullopt_t ColorReader::refuse(const Json& whole) {
  reader_.error(whole.where(), fmt::format("'{}' is not a colour", whole.text()),
                "write #rrggbb, a name, mix(a, b, 0.5) or fade(a, 0.5); a share is from 0 to 1");
  return std::nullopt;
}

}  // namespace cardtree::view
