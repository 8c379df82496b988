#include "view/ui/battle/notices.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "view/looks/art.hpp"
#include "view/ui/hud/plays.hpp"

namespace cardtree::gui {
namespace {

constexpr Millis kShortestNoticeMs = 2200;
constexpr Millis kNoticeMsPerByte = 35;
constexpr Millis kNoticeFadeMs = 250;

}  // namespace

void NoticeTimer::show(std::string text) {
  left_ = kShortestNoticeMs + kNoticeMsPerByte * std::ssize(text);
  hud_.notice = std::move(text);
  hud_.notice_opacity = 1;
}

bool NoticeTimer::update(Millis elapsed) {
  left_ -= elapsed;
  hud_.notice_opacity = std::min(1.F, static_cast<float>(left_) / kNoticeFadeMs);
  const bool fading = !hud_.notice.empty() && left_ < kNoticeFadeMs;
  if (left_ <= 0) {
    hud_.notice.clear();
  }
  return fading;
}

std::string theme_notice(const view::Theme& theme, const Writer& writer) {
  const auto error = std::ranges::find(theme.faults, Severity::error, &Diagnostic::severity);
  if (error == theme.faults.end()) {
    return "";
  }
  return writer.ui("ui.notice.bad_theme",
                   {{"place", to_string(error->where)}, {"why", error->message}});
}

std::string hint_text(const Command& hint, const Battle& battle, const Snapshot& shown,
                      const Writer& writer) {
  if (hint.kind == Command::Kind::end) {
    return writer.ui("ui.hint.end");
  }
  if (hint.kind == Command::Kind::choose && hint.picks.empty()) {
    return writer.ui("ui.hint.nothing");
  }
  if (!hint.copy) {
    return "";
  }
  std::string targets;
  for (const Target& target : hint.all_targets()) {
    targets += (targets.empty() ? "" : ", ") + target_name(writer, battle, shown, target);
  }
  const Snapshot::Card& card = *shown.card(*hint.copy);
  const std::string key =
      card.definition->section == Section::abilities ? "ui.hint.use" : "ui.hint.play";
  return writer.ui(
      targets.empty() ? key : key + "_at",
      {{"card", writer.name(card)}, {"target", targets}, {"name", writer.name(shown, card.owner)}});
}

std::string refusal_text(const Session::Refused& refusal, const Battle& battle,
                         const FaceMaker& faces) {
  const Command& command = refusal.command;
  if (!command.copy) {
    return refusal.reason;
  }

  const Snapshot now = battle.snapshot();
  if (now.card(*command.copy) == nullptr) {
    return refusal.reason;
  }
  if (std::string text = obstacle_text(faces, battle, now, *command.copy); !text.empty()) {
    return text;
  }
  const Command afresh = with_any_targets(battle, play_command(battle, now, *command.copy));
  return faces.writer.ui(battle.allows(afresh) ? "ui.refused.target" : "ui.refused.now",
                         {{"card", faces.writer.name(*now.card(*command.copy))}});
}

}  // namespace cardtree::gui
