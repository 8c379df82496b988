#include "core/text/live_number.hpp"

#include <algorithm>

#include "core/text/grammar.hpp"

namespace cardtree::text {
namespace {

/// Past this many values, equal ones are counted: "9, 4×20". Past this many of those, the middle
/// ones are left out.
constexpr int kMostListed = 8;

}  // namespace

bool LiveNumber::differs_by_round() const {
  return std::ranges::count(uses, false, &Use::alongside) > 1;
}

LiveNumber LiveNumber::negated() const {
  LiveNumber opposite = *this;
  for (Use& use : opposite.uses) {
    use.base = -use.base;
    use.value = use.value ? std::optional{-*use.value} : std::nullopt;
  }
  return opposite;
}

std::optional<LiveNumber> live_number(const Preview& preview, std::span<const Json* const> callers,
                                      const Json& effect, std::string_view name) {
  LiveNumber live;
  for (const auto* numbers : {&preview.numbers, &preview.others, &preview.unknown}) {
    for (const Preview::Number& number : *numbers) {
      if (number.effect == &effect && (name.empty() || number.name == name) &&
          std::ranges::equal(number.callers, callers)) {
        name = number.name;
        live.uses.push_back(
            {number.base, numbers != &preview.unknown ? std::optional{number.value} : std::nullopt,
             number.times, number.by_chance, number.alongside});
      }
    }
  }
  return live.uses.empty() ? std::nullopt : std::optional{std::move(live)};
}

Span marked_number(std::int64_t base, std::int64_t value) {
  const Span::Kind changed = value > base ? Span::Kind::raised : Span::Kind::lowered;
  return {value == base ? Span::Kind::number : changed, std::to_string(value)};
}

Phrase live_phrase(const StringTable& strings, const LiveNumber& live,
                   std::optional<std::int64_t> written) {
  if (!live.is_known()) {
    return {.text = strings.say("unknown").text, .plural = true};
  }
  const auto marked = [&](const LiveNumber::Use& use) {
    return marked_number(written.value_or(use.base), use.value.value_or(0));
  };
  if (live.uses.size() == 1) {
    return {.text = {marked(live.uses.front())}, .plural = live.uses.front().value != 1};
  }
  std::int64_t count = 0;
  for (const LiveNumber::Use& use : live.uses) {
    count += std::max(use.times, 1);
  }
  Phrase phrase{.plural = true};
  // Where rounds are listed too, the targets of one round read "7/5".
  const char* between_targets = live.differs_by_round() ? "/" : ", ";
  const auto add = [&](const LiveNumber::Use& use) {
    if (!phrase.text.empty()) {
      append(phrase.text, plain(use.alongside ? between_targets : ", "));
    }
    phrase.text.push_back(marked(use));
  };
  const auto rows = std::ssize(live.uses);
  for (std::ptrdiff_t row = 0; row < rows; ++row) {
    const LiveNumber::Use& use = live.uses[static_cast<std::size_t>(row)];
    if (rows > kMostListed && row >= 3 && row + 1 < rows) {
      append(phrase.text, plain(row == 3 ? ", …" : ""));
      continue;
    }
    add(use);
    for (int again = 1; again < use.times && count <= kMostListed; ++again) {
      add(use);
    }
    if (use.times > 1 && count > kMostListed) {
      append(phrase.text, plain("×" + std::to_string(use.times)));
    }
  }
  return phrase;
}

}  // namespace cardtree::text
