#include "core/testing/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "core/output/terminal.hpp"
#include "core/output/write_diagnostics.hpp"

namespace cardtree {
namespace {

/// The length of the UTF-8 character that begins the text, or 0 if XML cannot hold it.
std::size_t xml_character_length(std::string_view text) {
  const auto byte = [&](std::size_t i) {
    return i < text.size() ? static_cast<unsigned char>(text[i]) : 0U;
  };
  const unsigned lead = byte(0);
  if (lead < 0x80) {
    return lead >= 0x20 || lead == '\n' || lead == '\t' ? 1 : 0;
  }
  const std::size_t length = 2U + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
  unsigned code = lead & (0x7FU >> length);
  for (std::size_t i = 1; i < length; ++i) {
    if ((byte(i) & 0xC0U) != 0x80) {
      return 0;
    }
    code = (code << 6U) | (byte(i) & 0x3FU);
  }
  constexpr unsigned kLeastOfLength[] = {0, 0, 0x80, 0x800, 0x10000};
  const bool well_formed = lead >= 0xC2 && lead <= 0xF4 && code >= kLeastOfLength[length];
  const bool allowed =
      (code < 0xD800 || code > 0xDFFF) && code != 0xFFFE && code != 0xFFFF && code <= 0x10FFFF;
  return well_formed && allowed ? length : 0;
}

std::string xml_text(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const std::size_t length = xml_character_length(text);
    if (length == 0) {
      escaped += '?';
    } else if (std::string_view{"&<>\"'"}.find(text.front()) != std::string_view::npos) {
      escaped += fmt::format("&#{};", static_cast<int>(text.front()));
    } else {
      escaped += text.substr(0, length);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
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
