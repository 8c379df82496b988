#include "core/compiler/load.hpp"

#include <algorithm>

#include "core/base/diagnostic.hpp"
#include "core/compiler/check.hpp"
#include "core/content/assemble.hpp"

namespace cardtree {

Inspection inspect_packs(std::span<const std::filesystem::path> folders,
                         const LoadOptions& options) {
  Inspection inspection;
  Diagnostics& faults = inspection.faults;
  std::vector<PackSource> sources = read_packs(folders, options.data_folder, faults);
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

}  // namespace cardtree
