#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace cardtree::text {

/// Which of a language's plural forms goes with a number.
class PluralRule {
 public:
  /// As gettext writes it: "nplurals=2; plural=(n != 1);". None if it is anything else.
  static std::optional<PluralRule> parse(std::string_view rule);

  [[nodiscard]] std::size_t forms() const { return forms_; }
  /// From 0, and less than `forms()`.
  [[nodiscard]] std::size_t form_of(std::uint64_t number) const;

 private:
  PluralRule(std::size_t forms, std::string formula)
      : forms_(forms), formula_(std::move(formula)) {}

  std::size_t forms_;
  std::string formula_;
};

/// The rule that a language usually has. For one that is not known, it is that of English.
std::string_view usual_plural_rule(std::string_view code);

}  // namespace cardtree::text
