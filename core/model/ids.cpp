#include "cardtree/ids.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>

namespace cardtree {

std::string to_string(UnitId unit) {
  return fmt::format("{} {}", unit.side == Side::hero ? "hero" : "enemy", unit.index);
}

std::optional<UnitId> parse_unit(std::string_view text) {
  const bool is_hero = text.starts_with("hero ");
  if (!is_hero && !text.starts_with("enemy ")) {
    return std::nullopt;
  }
  UnitId unit{is_hero ? Side::hero : Side::enemy};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(&text[text.find(' ')] + 1, end, unit.index);
  return error == std::errc{} && stop == end ? std::optional{unit} : std::nullopt;
}

std::string_view to_string(Outcome outcome) {
  if (outcome == Outcome::ongoing) {
    return "ongoing";
  }
  return outcome == Outcome::win ? "win" : "loss";
}

std::string_view to_string(RunStage stage) {
  constexpr std::array<std::string_view, 4> kNames{"room", "map", "battle", "victory"};
  return kNames.at(static_cast<std::size_t>(stage));
}

}  // namespace cardtree
