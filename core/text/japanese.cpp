#include "core/text/japanese.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "core/base/find.hpp"

namespace cardtree::text {
namespace {

using Conjugation = std::pair<std::string_view, std::string_view>;

/// The first ending that fits is taken. A verb in る drops it after the sounds i and e, which a
/// kanji may hide, and otherwise turns it into り.
constexpr std::array<Conjugation, 34> kContinuatives{{
    {"ている", "ており"}, {"でいる", "でおり"}, {"がいる", "がいて"}, {"にいる", "にいて"},
    {"いない", "おらず"}, {"はない", "はなく"}, {"がない", "がなく"}, {"少ない", "少なく"},
    {"しない", "せず"},   {"ない", "ず"},       {"する", "し"},       {"得る", "得て"},
    {"見る", "見"},       {"出る", "出"},       {"える", "え"},       {"ける", "け"},
    {"げる", "げ"},       {"せる", "せ"},       {"ぜる", "ぜ"},       {"てる", "て"},
    {"べる", "べ"},       {"める", "め"},       {"れる", "れ"},       {"きる", "き"},
    {"る", "り"},         {"う", "い"},         {"く", "き"},         {"ぐ", "ぎ"},
    {"す", "し"},         {"つ", "ち"},         {"ぬ", "に"},         {"ぶ", "び"},
    {"む", "み"},         {"い", "く"},
}};

}  // namespace

void make_continuative(std::string& clause) {
  const auto* found = find_first(
      kContinuatives, [&](const Conjugation& each) { return clause.ends_with(each.first); });
  if (found != nullptr) {
    clause.replace(clause.size() - found->first.size(), found->first.size(), found->second);
  }
}

void make_conditional(std::string& clause) {
  constexpr std::string_view kCopula = "である";
  if (clause.ends_with(kCopula)) {
    clause.resize(clause.size() - kCopula.size());
  }
  clause += "なら";
}

}  // namespace cardtree::text
