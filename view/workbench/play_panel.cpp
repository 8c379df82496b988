#include <fmt/core.h>

#include <set>

#include "view/workbench/panels.hpp"

namespace cardtree::gui::workbench {
namespace {

std::string command_in_words(const PanelContext& context, const Command& command) {
  const Snapshot& state = context.real();
  if (command.kind == Command::Kind::play && command.copy) {
    return context.writer.name(*state.card(*command.copy)) +
           (command.target ? " → " + context.writer.name(state, *command.target) : "");
  }
  if (command.kind == Command::Kind::choose) {
    std::string picks;
    for (const int pick : command.picks) {
      picks += (picks.empty() ? "" : ", ") +
               context.battle().choice()->options[static_cast<std::size_t>(pick)].label;
    }
    return "Choose " + (picks.empty() ? "nothing" : picks);
  }
  return command.kind == Command::Kind::end ? "End turn" : to_string(command);
}

void draw_legal_commands(PanelContext& context) {
  const Battle& battle = context.battle();
  const std::optional<int> next = battle.next_hero();
  if (!next) {
    wrapped("The battle is over here. Go back to an earlier command to play on.", kDim);
    return;
  }
  std::vector<Command> commands;
  if (const std::optional<int> seat = battle.commander(context.unit)) {
    commands = battle.legal_commands(*seat);
  }
  std::set<std::string> offered;
  for (const Command& command : commands.empty() ? battle.legal_commands(*next) : commands) {
    const std::string words = command_in_words(context, command);
    if (!offered.insert(words).second) {
      continue;
    }
    if (ImGui::Selectable(fmt::format("{}##{}", words, offered.size()).c_str())) {
      context.give(command);
    }
    context.mark_last_item(words);
    if (command.copy && ImGui::IsItemHovered()) {
      tooltip(to_string(context.writer.describe(battle, command)));
    }
  }
}

void draw_take_over(PanelContext& context) {
  view::Editor& editor = context.editor;
  if (const std::size_t later = editor.history().trees() - 1 - context.tree(); later > 0) {
    if (context.button("Take over here", "Play on from this command (T)")) {
      context.later([&editor] { editor.take_over(); });
    }
    ImGui::SameLine();
    text(fmt::format("sets {} later commands aside", later), kDim);
  } else if (!editor.kept().empty()) {
    if (context.button("Play the rest", "For as long as they are legal")) {
      context.later([&editor] { editor.play_kept(0); });
    }
    ImGui::SameLine();
    text(fmt::format("{} commands were set aside", editor.kept().size()), kDim);
  }
}

}  // namespace

void PlayPanel::draw(PanelContext& context) {
  draw_take_over(context);
  ImGui::SetNextItemWidth(-1);
  if (ImGui::InputTextWithHint("##command", R"(play slash 0; end; sandbox {"draw": 2})",
                               typed_.data(), typed_.size(),
                               ImGuiInputTextFlags_EnterReturnsTrue)) {
    context.later([this, &context] {
      const Result<std::vector<Command>> commands = parse_commands(typed_.data());
      Diagnostics errors = commands.errors();
      for (std::size_t i = 0; errors.empty() && i < commands->size(); ++i) {
        errors = context.editor.give((*commands)[i]).errors();
      }
      context.tell(errors, "");
      if (errors.empty()) {
        typed_.fill(0);
      }
    });
  }
  context.mark_last_item("command");
  ImGui::BeginChild("legal");
  draw_legal_commands(context);
  ImGui::EndChild();
}

}  // namespace cardtree::gui::workbench
