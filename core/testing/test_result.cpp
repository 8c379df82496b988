#include "core/testing/test_result.hpp"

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

std::size_t count_failures(std::span<const TestResult> test_results) {
  return static_cast<std::size_t>(std::ranges::count_if(
      test_results, [](const TestResult& test_result) { return !test_result.passed(); }));
}

std::string failure_text(const TestResult& test_result) {
  std::string text;
  for (Diagnostic error : test_result.errors) {
    std::istringstream hint{std::exchange(error.hint, "")};
    std::getline(hint, error.hint);
    text += to_string(error);
    for (std::string line; std::getline(hint, line);) {
      text += fmt::format("        {}\n", on_one_line(line));
    }
  }
  return text + to_string(test_result.warnings);
}

Json to_json(const TestResult& test_result) {
  return Json::object({{"group", test_result.group},
                       {"name", test_result.name},
                       {"ok", test_result.passed()},
                       {"errors", diagnostics_json(test_result.errors)},
                       {"warnings", diagnostics_json(test_result.warnings)}});
}

std::string junit_report(std::string_view suite, std::span<const TestResult> test_results) {
  const std::string counts = fmt::format(R"(tests="{}" failures="{}" errors="0")",
                                         test_results.size(), count_failures(test_results));
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  xml += fmt::format("<testsuites {0}>\n  <testsuite name=\"{1}\" {0}>\n", counts, xml_text(suite));
  for (const TestResult& test_result : test_results) {
    xml += fmt::format(R"(    <testcase classname="{}" name="{}")", xml_text(test_result.group),
                       xml_text(test_result.name));
    const std::string details = xml_text(failure_text(test_result));
    if (!test_result.passed()) {
      xml += fmt::format(">\n      <failure message=\"{}\">{}</failure>\n    </testcase>\n",
                         xml_text(test_result.errors.front().message), details);
    } else if (!details.empty()) {
      xml += fmt::format(">\n      <system-err>{}</system-err>\n    </testcase>\n", details);
    } else {
      xml += "/>\n";
    }
  }
  return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace cardtree
