#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/cli/options.hpp"
#include "core/sim/plan.hpp"

namespace cardtree::app {

struct SimOptions {
  /// The battle, or with `merge` the shards' files.
  std::vector<std::string> subjects{};
  bool merge = false;

  std::vector<std::filesystem::path> packs{};
  PartyOptions party{};
  std::optional<std::uint64_t> battles{};
  std::optional<std::uint64_t> seed{};
  std::string script{};
  std::string bot{};
  int playouts = BotOptions{}.playouts;
  BotFlags bot_flags{};
  std::filesystem::path save_policy{};
  std::optional<unsigned> threads{};
  std::string shard{};

  bool breakdown = false;
  bool worth = false;
  std::vector<std::string> with{};
  std::vector<std::string> without{};
  std::vector<std::filesystem::path> against{};
  std::string against_bot{};
  bool findings = false;
  std::optional<std::uint64_t> confirm{};
  std::filesystem::path replays{};

  std::filesystem::path page{};
  std::string lang{};
  bool json = false;
  bool csv = false;

  void describe(Flags& flags);
  /// What is wrong with these flags together, or "".
  [[nodiscard]] std::string conflict() const;
  /// `--bot`, or its default.
  [[nodiscard]] BotOptions chosen_bot() const;
  [[nodiscard]] bool wants_findings() const;
  /// Where the findings' replays go; empty for nowhere.
  [[nodiscard]] std::filesystem::path replay_folder() const;
};

/// Loads and links all that the options name.
Result<sim::Plan> make_plan(const SimOptions& options);
/// How many battles the other good bot plays to check the findings; 0 for none.
std::uint64_t battles_to_confirm(const SimOptions& options, const sim::Plan& plan);
/// The battles that "I/N" names; all of them for "". None if it is not of that form.
std::optional<sim::Range> parse_shard(std::string_view text, std::uint64_t battles);

}  // namespace cardtree::app
