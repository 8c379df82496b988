#include "core/content/inspect.hpp"

#include <algorithm>

#include "core/content/assemble.hpp"
#include "core/language/check.hpp"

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

Diagnostics in_file_order(Diagnostics diagnostics) {
  const auto place = [](const Diagnostic& each) {
    const Location& where = each.where;
    return std::pair{where.file ? std::string_view{where.file->name()} : "", where.offset};
  };
  std::ranges::stable_sort(diagnostics, {}, place);
  const auto repeats = std::ranges::unique(diagnostics, [&](const auto& left, const auto& right) {
    return place(left) == place(right) && left.message == right.message;
  });
  diagnostics.erase(repeats.begin(), repeats.end());
  return diagnostics;
}

}  // namespace cardtree
