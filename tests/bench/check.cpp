// Holds `cardtree check` to linear time: for each kind of large pack, the instructions that ten
// times the input takes, less those of an empty pack.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "tests/support/instructions.hpp"

namespace cardtree::test {
namespace {

constexpr double kMostForTenTimes = 14;
constexpr int kFewEntries = 300;

/// The entries, with each `#` as a number of four digits, fill the two `@` of the pack's sections.
struct LargePack {
  std::string_view name;
  std::string_view sections;
  std::string_view entry;
  std::string_view second_entry{};
  bool has_sheet = false;
  /// With errors, `check` exits with 1.
  int status = 0;
};

constexpr std::array kLargePacks{
    LargePack{"warnings on one line", R"("cards": {@})", R"("card_#": {},)"},
    LargePack{"misspelt cards", R"("cards": {@})",
              R"("card_#": {"effects": [{"create": "crad_#"}]},)", "", false, 1},
    LargePack{"misspelt actions", R"("actions": {@})", R"("act_#": {"effects": [{"atc_#": 1}]},)",
              "", false, 1},
    LargePack{"misspelt variables", R"("variables": {@}, "cards": {@})", R"("mana_#": {},)",
              R"("card_#": {"cost": "mnaa_#"},)", false, 1},
    LargePack{"battles", R"("cards": {@}, "battles": {@})", R"("card_#": {},)",
              R"("b_#": {"heroes": [{"hp": 9, "deck": {"card_#": 1}}], "enemies": [{"hp": 9}]},)"},
    LargePack{"frames and clips", R"("cards": {@})",
              R"("x#": {"look": {"picture": "icons/X#_0"}},)", "", true},
    LargePack{"missing pictures", R"("cards": {@})", R"("x#": {"look": {"picture": "y#"}},)", "",
              true},
    LargePack{"clips in animations", R"("animations": {@})",
              R"("a#": {"parts": [{"clip": "x#"}]},)", "", true},
};

std::string numbered(std::string_view entry, int count) {
  std::string entries;
  for (int number = 0; number < count; ++number) {
    for (const char letter : entry) {
      entries += letter == '#' ? fmt::format("{:04}", number) : std::string{letter};
    }
  }
  return entries;
}

double instructions_to_check(const LargePack& pack, int count) {
  std::string sections{pack.sections};
  sections.replace(sections.find('@'), 1, numbered(pack.entry, count));
  if (!pack.second_entry.empty()) {
    sections.replace(sections.find('@'), 1, numbered(pack.second_entry, count));
  }
  const ScratchFolder folder;
  folder.write("pack.json", R"({"pack": {"id": "p", "format": 1}, )" + sections + "}");
  folder.write("battle.json",
               R"({"battles": {"b": {"heroes": [{"hp": 9}], "enemies": [{"hp": 9}]}}})");
  if (pack.has_sheet) {
    const std::string frame = R"("x#_0": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}},)";
    folder.write("assets/icons.json", R"({"frames": {)" + numbered(frame, count) + "}}");
  }
  return instructions({CARDTREE_PROGRAM, "check", folder.path()}, count > 0 ? pack.status : 0);
}

bool is_linear(const LargePack& pack) {
  const double empty = instructions_to_check(pack, 0);
  const double ratio = (instructions_to_check(pack, 10 * kFewEntries) - empty) /
                       (instructions_to_check(pack, kFewEntries) - empty);
  fmt::print("{}: {:.2f} times, at most {:g}\n", pack.name, ratio, kMostForTenTimes);
  return ratio <= kMostForTenTimes;
}

}  // namespace
}  // namespace cardtree::test

int main() {
  using cardtree::test::kLargePacks;
  return std::ranges::count_if(kLargePacks, cardtree::test::is_linear) == std::ssize(kLargePacks)
             ? 0
             : 1;
}
