#include "app/bindings/c/memory_packs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/bindings/c/errors.hpp"
#include "core/content/stray_files.hpp"
#include "core/content/translation_file.hpp"

namespace cardtree::c_api {
namespace {

constexpr std::string_view kMainFile = "pack.json";

std::filesystem::path as_path(std::string_view text) {
  return std::u8string{text.begin(), text.end()};
}

bool is_read_from_memory(std::string_view within) {
  const bool is_hidden = within.starts_with('.') || within.find("/.") != std::string_view::npos;
  return !is_hidden && !within.starts_with("assets/") && !within.starts_with("tests/") &&
         (has_content_name(as_path(within)) || has_po_name(within));
}

void read_memory_file(const std::string& path, std::string_view within, const std::string& bytes,
                      PackSource& pack, Diagnostics& faults) {
  if (has_po_name(within)) {
    auto translation = std::make_shared<const TranslationFile>(as_path(path), bytes);
    if (translation->language().empty()) {
      faults.push_back(
          {.message = fmt::format("{} is not loaded, since it names no language", path),
           .severity = Severity::warning});
    } else {
      pack.translations.push_back(std::move(translation));
    }
    return;
  }
  Result<Json> json = parse_json(bytes, path);
  if (!json) {
    faults.insert(faults.end(), json.errors().begin(), json.errors().end());
    pack.whole = false;
  } else if (within == kMainFile) {
    pack.documents.front() = *std::move(json);
  } else if (within != kThemeFile || json->find("theme") == nullptr) {
    pack.documents.push_back(*std::move(json));
  }
}

void check_dependencies(PackSource& pack, const std::vector<PackSource>& earlier,
                        Diagnostics& faults) {
  for (const Json& dependency : pack.documents[0]["pack"]["depends"].items()) {
    const auto is_it = [&](const PackSource& each) {
      return each.documents[0]["pack"]["id"].text() == dependency.text();
    };
    if (std::ranges::none_of(earlier, is_it)) {
      faults.push_back(
          {fmt::format("the pack '{}' is not loaded before this one", dependency.text()),
           dependency.where(), "add its folder, or add its files before this pack's"});
      pack.whole = false;
    }
  }
}

}  // namespace

void MemoryPacks::add(std::string path, std::string_view bytes) {
  std::ranges::replace(path, '\\', '/');
  const std::size_t slash = path.find('/');
  if (slash == 0 || slash == std::string::npos || path.ends_with('/')) {
    misuse(R"('path' must name a pack and a file in it, such as "frost/pack.json")");
  }
  const std::string name = path.substr(0, slash);
  const std::string within = path.substr(slash + 1);
  auto pack = std::ranges::find(packs_, name, &Files::name);
  if (pack == packs_.end()) {
    pack = packs_.insert(pack, {name});
  }
  if (is_read_from_memory(within) && !pack->bytes.try_emplace(within, bytes).second) {
    misuse(fmt::format("{} has been added already", path));
  }
}

void MemoryPacks::read(std::vector<PackSource>& sources, Diagnostics& faults) const {
  for (const Files& files : packs_) {
    if (!files.bytes.contains(std::string{kMainFile})) {
      faults.push_back({fmt::format("the pack '{}' in memory has no {}", files.name, kMainFile)});
      continue;
    }
    PackSource pack;
    pack.documents.emplace_back();
    for (const auto& [within, bytes] : files.bytes) {
      read_memory_file(files.name + '/' + within, within, bytes, pack, faults);
    }
    check_dependencies(pack, sources, faults);
    sources.push_back(std::move(pack));
  }
}

}  // namespace cardtree::c_api
