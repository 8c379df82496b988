#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "core/content/assemble.hpp"

namespace cardtree {

/// Packs as far as they could be loaded, so that a checker can go on looking after an error.
struct Inspection {
  /// None if a file or a pack could not be read. With errors, it is not fit to play.
  std::optional<Content> content{};
  Diagnostics faults{};
};

Inspection inspect_packs(std::span<const std::filesystem::path> folders,
                         const LoadOptions& options);
/// The same for packs that have been read, with the `read_faults` of reading them.
Inspection inspect_sources(std::vector<PackSource> sources, const LoadOptions& options,
                           Diagnostics read_faults);

/// `assemble`, with the engine's own definitions.
std::shared_ptr<Content::Data> assemble(std::vector<PackSource> sources, const LoadOptions& options,
                                        Diagnostics& faults);

}  // namespace cardtree
