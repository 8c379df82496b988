#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/text/string_table.hpp"

namespace cardtree::text {

/// What the rules will use for one number of one effect.
struct LiveNumber {
  /// As in Preview::Number.
  struct Use {
    int base = 0;
    /// None if it is worked out from a draw, a roll or a choice.
    std::optional<int> value{};
    int times = 1;
    bool by_chance = false;
    bool alongside = false;
  };

  /// One for each row of equal values; never empty.
  std::vector<Use> uses{};

  [[nodiscard]] bool is_known() const { return uses.front().value.has_value(); }
  [[nodiscard]] bool may_happen() const { return uses.front().times > 0 || uses.front().by_chance; }
  /// Whether its effect runs several times, and its values are listed for each.
  [[nodiscard]] bool differs_by_round() const;
  [[nodiscard]] LiveNumber negated() const;
};

/// The effect's number of this name, or with "" its first; none if the preview lacks it.
std::optional<LiveNumber> live_number(const Preview& preview, std::span<const Json* const> callers,
                                      const Json& effect, std::string_view name);

/// Raised or lowered if it differs from its base.
Span marked_number(std::int64_t base, std::int64_t value);

/// "6", "9, 4, 4" or "X". Values are marked against `written`, or else against their own bases.
Phrase live_phrase(const StringTable& strings, const LiveNumber& live,
                   std::optional<std::int64_t> written = std::nullopt);

}  // namespace cardtree::text
