#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/sim/report.hpp"

namespace cardtree::sim {

/// Something in a report that its reader should look at.
struct Finding {
  enum class Kind : std::uint8_t { endless_combo, not_worth_taking, disagreement };

  Kind kind = Kind::disagreement;
  /// The full ids of what it is about, if any.
  std::vector<std::string> subjects{};
  std::string text{};
  /// The battle that shows it, or null.
  const Example* example = nullptr;
  /// The place of the comparison that it rests on, if it does.
  std::optional<std::size_t> comparison{};
};

std::string_view to_string(Finding::Kind kind);

/// They are worked out from the report's tallies, so those of merged shards are the same.
std::vector<Finding> findings_of(const Report& report);

/// One replay that shows a finding.
struct Exhibit {
  /// A file's name. It holds only letters, digits, `_` and `-`, and `.replay`.
  std::string file{};
  std::string title{};
  std::string commands{};
  /// Whether it is a battle of the comparison's other trial.
  bool is_of_other = false;
};

/// The battle with the card and the battle without it, or the one battle of a combo.
std::vector<Exhibit> exhibits_of(const Report& report, const Finding& finding, std::size_t place);

/// The shell command that shows an exhibit which was written into that folder.
std::string watch_command(std::string_view folder, const Exhibit& exhibit);

/// Writes the exhibits of all findings into the folder, which it makes if there are any.
Result<void> write_exhibits(const Plan& plan, const Report& report,
                            const std::filesystem::path& folder);

}  // namespace cardtree::sim
