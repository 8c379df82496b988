#include "core/testing/expect.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

namespace cardtree {
namespace {

std::optional<std::int64_t> bound_in(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first == std::string_view::npos
             ? std::nullopt
             : Json{text.substr(first, text.find_last_not_of(' ') + 1 - first)}.integer();
}

/// None if `expected` is no kind of number.
std::optional<bool> number_fits(const Json& expected, std::int64_t actual) {
  if (const std::optional<std::int64_t> exact = expected.integer()) {
    return *exact == actual;
  }
  if (const std::optional<bool> flag = expected.boolean()) {
    return *flag == (actual != 0);
  }
  const std::string_view text = expected.text();
  if (const std::size_t dots = text.find(".."); dots != std::string_view::npos) {
    const auto least = bound_in(text.substr(0, dots));
    const auto most = bound_in(text.substr(dots + 2));
    return least && most ? std::optional{*least <= actual && actual <= *most} : std::nullopt;
  }
  const std::string_view sign = text.substr(0, text.find_first_not_of("<>=!"));
  const std::optional<std::int64_t> bound = bound_in(text.substr(sign.size()));
  if (!bound) {
    return std::nullopt;
  }
  const std::pair<std::string_view, bool> comparisons[] = {
      {"<", actual < *bound},   {"<=", actual <= *bound}, {">", actual > *bound},
      {">=", actual >= *bound}, {"==", actual == *bound}, {"!=", actual != *bound}};
  for (const auto& [known, fits] : comparisons) {
    if (sign == known) {
      return fits;
    }
  }
  return std::nullopt;
}

}  // namespace

void check_number(std::string_view what, const Json& expected, std::int64_t actual,
                  Diagnostics& failures) {
  const std::optional<bool> fits = number_fits(expected, actual);
  if (!fits) {
    failures.push_back({fmt::format("{} is a number, here {}", what, actual), expected.where(),
                        R"(write 3, ">= 3", "!= 3" or "3..5")"});
  } else if (!*fits) {
    failures.push_back(
        {fmt::format("{} is {}, not {}", what, actual, expected.text()), expected.where()});
  }
}

void check_holds(const Json& conditions, const Battle& battle, Diagnostics& failures) {
  for (const Json& condition :
       conditions.is_array() ? conditions.items() : std::vector{conditions}) {
    // Run an `if` on a copy of the battle. Its empty batch makes a node exactly when the condition
    // holds.
    const Json mark = Json::object({{"batch", Json::array()}});
    const Command probe{.kind = Command::Kind::sandbox,
                        .effect = Json::object({{"if", condition}, {"then", Json::array({mark})}})};
    const Result<ActionTree> tree = Battle{battle}.apply(probe);
    if (!tree) {
      failures.push_back({"this cannot be worked out: " + tree.errors().front().message,
                          condition.where(), tree.errors().front().hint});
    } else if (std::ranges::none_of(tree->nodes, [](const Node& node) {
                 return is_called(node.action, "std:batch");
               })) {
      failures.push_back({fmt::format("'{}' does not hold", condition.text()), condition.where()});
    }
  }
}

}  // namespace cardtree
