#include "core/compiler/load.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/diagnostic.hpp"
#include "core/compiler/built_in.hpp"
#include "core/compiler/check.hpp"
#include "core/content/suggestions.hpp"

namespace cardtree {
namespace {

/// An id is looked up in the pack whose file holds it. A pack built in memory has no file, so this
/// writes it out and parses it again.
Result<Json> with_own_text(const Json& pack) {
  if (pack.where().file) {
    return pack;
  }
  return parse_json(to_string(pack, JsonLayout::readable),
                    fmt::format("<{}>", pack["pack"]["id"].text()));
}

}  // namespace

std::shared_ptr<Content::Data> assemble(std::vector<PackSource> sources, const LoadOptions& options,
                                        Diagnostics& faults) {
  return assemble(std::move(sources), compiler::engine_definitions(), options, faults);
}

Inspection inspect_packs(std::span<const std::filesystem::path> folders,
                         const LoadOptions& options) {
  const SuggestionLimit limit;
  Diagnostics faults;
  std::vector<PackSource> sources = read_packs(folders, options.data_folder, faults);
  return inspect_sources(std::move(sources), options, std::move(faults));
}

Inspection inspect_sources(std::vector<PackSource> sources, const LoadOptions& options,
                           Diagnostics read_faults) {
  const SuggestionLimit limit;
  Inspection inspection{.faults = std::move(read_faults)};
  Diagnostics& faults = inspection.faults;
  const bool whole = std::ranges::all_of(sources, &PackSource::whole);
  const std::size_t expected_packs = sources.size() + (options.natives.empty() ? 0 : 1);
  const std::shared_ptr<Content::Data> data = assemble(std::move(sources), options, faults);
  // With a file or a pack missing, every id that it defines would be a further, false fault.
  if (whole && !data->packs.empty() && data->packs.size() == expected_packs) {
    check_rules(inspection.content.emplace(data), faults);
  }
  faults = in_file_order(std::move(faults));
  if (!has_errors(faults)) {
    data->warnings = faults;
    inspection.content.emplace(data);
  }
  return inspection;
}

Result<Content> Content::load(std::span<const std::filesystem::path> folders,
                              const LoadOptions& options) {
  Inspection inspection = inspect_packs(folders, options);
  if (has_errors(inspection.faults)) {
    return std::move(inspection.faults);
  }
  return *inspection.content;
}

Result<Content> Content::from_json(std::span<const Json> packs, const LoadOptions& options) {
  std::vector<PackSource> sources;
  for (const Json& pack : packs) {
    Result<Json> document = with_own_text(pack);
    if (!document) {
      return document.errors();
    }
    sources.emplace_back().documents.push_back(*std::move(document));
  }
  Diagnostics faults;
  const Content content{assemble(std::move(sources), options, faults)};
  if (has_errors(faults)) {
    return in_file_order(std::move(faults));
  }
  return content;
}

}  // namespace cardtree
