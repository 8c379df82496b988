#include "core/text/plural_rule.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "core/base/find.hpp"
#include "core/content/translation_file.hpp"

namespace cardtree::text {
namespace {

struct UsualRule {
  std::string_view codes;
  std::string_view rule;
};

constexpr std::array<UsualRule, 12> kUsualRules{{
    {"id ja km ko lo ms my th vi zh", "nplurals=1; plural=0;"},
    {"fa fr hi pt_BR", "nplurals=2; plural=(n > 1);"},
    {"be bs hr ru sr uk",
     "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) "
     "? 1 : 2);"},
    {"pl", "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);"},
    {"cs sk", "nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);"},
    {"lt",
     "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && (n%100<10 || n%100>=20) ? 1 : 2);"},
    {"lv", "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n!=0 ? 1 : 2);"},
    {"ro", "nplurals=3; plural=(n==1 ? 0 : n==0 || (n%100>0 && n%100<20) ? 1 : 2);"},
    {"sl", "nplurals=4; plural=(n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3);"},
    {"ga", "nplurals=5; plural=(n==1 ? 0 : n==2 ? 1 : n>2 && n<7 ? 2 : n>6 && n<11 ? 3 : 4);"},
    {"is mk", "nplurals=2; plural=(n%10!=1 || n%100==11);"},
    {"ar",
     "nplurals=6; plural=(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? "
     "4 : 5);"},
}};

/// Works out gettext's part of C, with no spaces, for one value of `n`.
class PluralFormula {
 public:
  PluralFormula(std::string_view formula, std::uint64_t n) : rest_(formula), n_(n) {}

  /// None if the formula is malformed.
  std::optional<std::uint64_t> value() && {
    const std::uint64_t result = conditional();
    return is_sound_ && rest_.empty() ? std::optional{result} : std::nullopt;
  }

 private:
  using Number = std::uint64_t;

  struct Operator {
    std::string_view sign;
    int binding;
    Number (*apply)(Number, Number);
  };

  bool take(std::string_view sign) {
    const bool found = rest_.starts_with(sign);
    rest_.remove_prefix(found ? sign.size() : 0);
    return found;
  }

  Number conditional() {
    const Number condition = binary(0);
    if (!take("?")) {
      return condition;
    }
    const Number then = conditional();
    is_sound_ = take(":") && is_sound_;
    const Number otherwise = conditional();
    return condition != 0 ? then : otherwise;
  }

  Number binary(int least_binding) {
    static constexpr std::array<Operator, 13> kOperators{{
        {"||", 0, [](Number a, Number b) -> Number { return a != 0 || b != 0 ? 1 : 0; }},
        {"&&", 1, [](Number a, Number b) -> Number { return a != 0 && b != 0 ? 1 : 0; }},
        {"==", 2, [](Number a, Number b) -> Number { return a == b ? 1 : 0; }},
        {"!=", 2, [](Number a, Number b) -> Number { return a != b ? 1 : 0; }},
        {"<=", 3, [](Number a, Number b) -> Number { return a <= b ? 1 : 0; }},
        {">=", 3, [](Number a, Number b) -> Number { return a >= b ? 1 : 0; }},
        {"<", 3, [](Number a, Number b) -> Number { return a < b ? 1 : 0; }},
        {">", 3, [](Number a, Number b) -> Number { return a > b ? 1 : 0; }},
        {"+", 4, [](Number a, Number b) { return a + b; }},
        {"-", 4, [](Number a, Number b) { return a - b; }},
        {"*", 5, [](Number a, Number b) { return a * b; }},
        {"/", 5, [](Number a, Number b) { return b == 0 ? 0 : a / b; }},
        {"%", 5, [](Number a, Number b) { return b == 0 ? 0 : a % b; }},
    }};
    Number left = operand();
    while (true) {
      const auto* next = find_first(
          kOperators, [this](const Operator& each) { return rest_.starts_with(each.sign); });
      if (next == nullptr || next->binding < least_binding) {
        return left;
      }
      take(next->sign);
      left = next->apply(left, binary(next->binding + 1));
    }
  }

  Number operand() {
    if (take("n")) {
      return n_;
    }
    if (take("!")) {
      return operand() == 0 ? 1 : 0;
    }
    if (take("(")) {
      const Number inner = conditional();
      is_sound_ = take(")") && is_sound_;
      return inner;
    }
    Number number = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
    is_sound_ = is_sound_ && error == std::errc{};
    rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
    return number;
  }

  std::string_view rest_;
  Number n_;
  bool is_sound_ = true;
};

}  // namespace

std::optional<PluralRule> PluralRule::parse(std::string_view rule) {
  // The length bounds the depth of the formula too.
  constexpr std::size_t kLongest = 500;
  constexpr std::string_view kCount = "nplurals=";
  constexpr std::string_view kFormula = "plural=";
  std::string packed{rule};
  std::erase_if(packed, [](char c) { return c == ' ' || c == '\t'; });
  const std::vector<std::string_view> parts = split_at(packed, ';');
  if (packed.size() > kLongest || parts.size() < 2 || !parts[0].starts_with(kCount) ||
      parts[0].size() != kCount.size() + 1 || !parts[1].starts_with(kFormula) ||
      parts[0].back() < '1' || parts[0].back() > '9') {
    return std::nullopt;
  }
  PluralRule parsed{static_cast<std::size_t>(parts[0].back() - '0'),
                    std::string{parts[1].substr(kFormula.size())}};
  // Rules turn on the last two digits, and on the first few numbers.
  for (std::uint64_t n = 0; n < 120; ++n) {
    if (PluralFormula{parsed.formula_, n}.value().value_or(parsed.forms_) >= parsed.forms_) {
      return std::nullopt;
    }
  }
  return parsed;
}

std::size_t PluralRule::form_of(std::uint64_t number) const {
  return static_cast<std::size_t>(
      std::min<std::uint64_t>(PluralFormula{formula_, number}.value().value_or(0), forms_ - 1));
}

std::string_view usual_plural_rule(std::string_view code) {
  const std::string standard = standard_code(code);
  for (const UsualRule& usual : kUsualRules) {
    for (const std::string_view each : split_at(usual.codes, ' ')) {
      if (each == standard || each == without_region(standard)) {
        return usual.rule;
      }
    }
  }
  return "nplurals=2; plural=(n != 1);";
}

}  // namespace cardtree::text
