#pragma once

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <unordered_map>

#include "cardtree/content.hpp"

namespace cardtree {

class TranslationFile;

inline constexpr std::size_t kSectionCount = static_cast<std::size_t>(Section::abilities) + 1;

/// "card" for `cards`, for messages.
std::string_view singular(Section section);
/// Whether the section can affect a battle.
constexpr bool holds_rules(Section section) {
  return section < Section::animations || section >= Section::gauntlets;
}

/// Every section, in order.
inline constexpr std::array<Section, kSectionCount> kAllSections = [] {
  std::array<Section, kSectionCount> all{};
  for (std::size_t place = 0; place < kSectionCount; ++place) {
    all.at(place) = static_cast<Section>(place);
  }
  return all;
}();

/// The sections that hold rules.
inline constexpr auto kRulesSections = [] {
  std::array<Section, std::ranges::count_if(kAllSections, holds_rules)> some{};
  std::ranges::copy_if(kAllSections, some.begin(), holds_rules);
  return some;
}();

struct Content::Data {
  struct LoadedPack {
    Pack pack;
    /// By section, then by id.
    std::array<std::map<std::string, Definition, std::less<>>, kSectionCount> definitions{};
    std::vector<std::shared_ptr<const TranslationFile>> translations{};
  };

  /// A `patch` or `replace` of another pack's definition.
  struct Patch {
    std::size_t pack = 0;
    Json entry{};
  };

  struct PatchHistory {
    Json original{};
    std::vector<Patch> patches{};
  };

  /// The bytes of a file that one pack wrote. A replay holds several packs in one file.
  struct Authorship {
    Location span{};
    std::size_t pack = 0;
  };

  /// The index in `packs` of the pack that wrote this.
  [[nodiscard]] std::size_t author_of(const Location& where) const;
  /// Looks a bare or full id up as that pack would.
  [[nodiscard]] const Definition* find(Section section, std::string_view id,
                                       std::size_t from_pack) const;
  /// The error for an id that none of these sections holds.
  [[nodiscard]] Diagnostic unknown(std::span<const Section> sections, std::string_view id,
                                   const Location& where) const;

  std::deque<LoadedPack> packs;
  std::array<std::vector<const Definition*>, kSectionCount> by_section;
  std::unordered_multimap<const SourceFile*, Authorship> authorship;
  std::unordered_map<const Definition*, PatchHistory> patched;
  /// The definitions that come from C++. A game's action maps to its index in `natives`, and the
  /// engine's own to none.
  std::unordered_map<const Definition*, std::optional<std::size_t>> built_in;
  std::vector<NativeAction> natives;
  int rules_version = kRulesVersion;
  Diagnostics warnings;
};

}  // namespace cardtree
