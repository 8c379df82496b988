#pragma once

#include <memory>
#include <vector>

#include "core/content/data.hpp"
#include "core/content/pack_files.hpp"

namespace cardtree {

/// Gathers the packs' definitions, applies their patches and checks each one's keys. `engine` holds
/// the definitions that the engine adds to `std`.
std::shared_ptr<Content::Data> assemble(std::vector<PackSource> sources, const Json& engine,
                                        const LoadOptions& options, Diagnostics& faults);

}  // namespace cardtree
