#include "core/testing/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "core/base/utf8.hpp"
#include "core/output/terminal.hpp"
#include "core/output/write_diagnostics.hpp"

namespace cardtree {
namespace {

bool xml_can_hold(char32_t character) {
  if (character < U' ') {
    return character == U'\n' || character == U'\t';
  }
  return character < kReplacementCharacter || character > 0xFFFF;
}

/// A character that XML cannot hold, or a byte that is not UTF-8, becomes "?".
std::string xml_text(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    if (!xml_can_hold(character)) {
      escaped += '?';
    } else if (std::u32string_view{U"&<>\"'"}.find(character) != std::u32string_view::npos) {
      escaped += fmt::format("&#{};", static_cast<int>(character));
    } else {
      escaped += encode_character(character);
    }
  }
  return escaped;
}

}  // namespace

std::size_t count_failures(std::span<const Verdict> verdicts) {
  return static_cast<std::size_t>(
      std::ranges::count_if(verdicts, [](const Verdict& verdict) { return !verdict.passed(); }));
}

std::string failure_text(const Verdict& verdict) {
  std::string text;
  for (Diagnostic error : verdict.errors) {
    std::istringstream hint{std::exchange(error.hint, "")};
    std::getline(hint, error.hint);
    text += to_string(error);
    for (std::string line; std::getline(hint, line);) {
      text += fmt::format("        {}\n", on_one_line(line));
    }
  }
  return text;
}

Json to_json(const Verdict& verdict) {
  return Json::object({{"group", verdict.group},
                       {"name", verdict.name},
                       {"ok", verdict.passed()},
                       {"errors", diagnostics_json(verdict.errors)}});
}

std::string junit_report(std::string_view suite, std::span<const Verdict> verdicts) {
  const std::string counts =
      fmt::format(R"(tests="{}" failures="{}")", verdicts.size(), count_failures(verdicts));
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  xml += fmt::format("<testsuites {0}>\n  <testsuite name=\"{1}\" {0}>\n", counts, xml_text(suite));
  for (const Verdict& verdict : verdicts) {
    xml += fmt::format(R"(    <testcase classname="{}" name="{}")", xml_text(verdict.group),
                       xml_text(verdict.name));
    xml += verdict.passed()
               ? "/>\n"
               : fmt::format(">\n      <failure message=\"{}\">{}</failure>\n    </testcase>\n",
                             xml_text(verdict.errors.front().message),
                             xml_text(failure_text(verdict)));
  }
  return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace cardtree
