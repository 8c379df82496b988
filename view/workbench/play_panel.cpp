#include <fmt/core.h>

#include <set>

#include "view/workbench/panels.hpp"

namespace cardtree::gui::bench {
namespace {

std::string command_in_words(const Bench& bench, const Command& command) {
  const Snapshot& state = bench.real();
  if (command.kind == Command::Kind::play && command.copy) {
    return bench.writer.name(*state.card(*command.copy)) +
           (command.target ? " → " + bench.writer.name(state, *command.target) : "");
  }
  if (command.kind == Command::Kind::choose) {
    std::string picks;
    for (const int pick : command.picks) {
      picks += (picks.empty() ? "" : ", ") +
               bench.battle().choice()->options[static_cast<std::size_t>(pick)].label;
    }
    return "Choose " + (picks.empty() ? "nothing" : picks);
  }
  return command.kind == Command::Kind::end ? "End turn" : to_string(command);
}

void draw_legal_commands(Bench& bench) {
  const Battle& battle = bench.battle();
  const std::optional<int> next = battle.next_hero();
  if (!next) {
    wrapped("The battle is over here. Go back to an earlier command to play on.", kDim);
    return;
  }
  std::vector<Command> commands;
  if (bench.unit.side == Side::hero && bench.unit.index < battle.encounter().seats()) {
    commands = battle.legal_commands(bench.unit.index);
  }
  std::set<std::string> offered;
  for (const Command& command : commands.empty() ? battle.legal_commands(*next) : commands) {
    const std::string words = command_in_words(bench, command);
    if (!offered.insert(words).second) {
      continue;
    }
    if (ImGui::Selectable(fmt::format("{}##{}", words, offered.size()).c_str())) {
      bench.give(command);
    }
    bench.spot_last_item(words);
    if (command.copy && ImGui::IsItemHovered()) {
      tooltip(to_string(bench.writer.describe(battle, *command.copy, command.target)));
    }
  }
}

void draw_take_over(Bench& bench) {
  view::Editor& editor = bench.editor;
  if (const std::size_t later = editor.take().trees() - 1 - bench.tree(); later > 0) {
    if (bench.button("Take over here", "Play on from this command (T)")) {
      bench.later([&editor] { editor.take_over(); });
    }
    ImGui::SameLine();
    text(fmt::format("sets {} later commands aside", later), kDim);
  } else if (!editor.kept().empty()) {
    if (bench.button("Play the rest", "For as long as they are legal")) {
      bench.later([&editor] { editor.play_kept(0); });
    }
    ImGui::SameLine();
    text(fmt::format("{} commands were set aside", editor.kept().size()), kDim);
  }
}

}  // namespace

void PlayPanel::draw(Bench& bench) {
  draw_take_over(bench);
  ImGui::SetNextItemWidth(-1);
  if (ImGui::InputTextWithHint("##command", R"(play slash 0; end; sandbox {"draw": 2})",
                               typed_.data(), typed_.size(),
                               ImGuiInputTextFlags_EnterReturnsTrue)) {
    bench.later([this, &bench] {
      const Result<std::vector<Command>> commands = parse_commands(typed_.data());
      Diagnostics errors = commands.errors();
      for (std::size_t i = 0; errors.empty() && i < commands->size(); ++i) {
        errors = bench.editor.give((*commands)[i]).errors();
      }
      bench.tell(errors, "");
      if (errors.empty()) {
        typed_.fill(0);
      }
    });
  }
  bench.spot_last_item("command");
  ImGui::BeginChild("legal");
  draw_legal_commands(bench);
  ImGui::EndChild();
}

}  // namespace cardtree::gui::bench
