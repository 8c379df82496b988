#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/content/pack_files.hpp"
#include "core/table/edits.hpp"

namespace cardtree::table {

/// A file of the pack as it was loaded, and its document as it is to be.
struct EditedFile {
  std::shared_ptr<const SourceFile> old{};
  Json document{};
};

/// Makes the edits in memory, in this pack's files alone: an edit of another pack's definition
/// goes into a patch.
Result<std::vector<EditedFile>> edit_files(std::span<const ValueEdit> edits, const Content& content,
                                           const Pack& pack);

/// Puts the edited documents in the place of those that were read from the disk.
void substitute(std::span<const EditedFile> files, std::vector<PackSource>& sources);

/// The errors among the `faults` of the edited packs, each with the cell that caused it where that
/// is known, and one for each edit that did not reach its place.
Diagnostics blame_cells(const Diagnostics& faults, std::span<const ValueEdit> edits,
                        const Spreadsheet& sheet, const Content& edited);

/// Replaces the files once all are written. Fails if one has changed since it was loaded.
Result<void> save(std::span<const EditedFile> files);

}  // namespace cardtree::table
