#include "view/ui/battle/notices.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "view/looks/art.hpp"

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

std::string hint_text(const Command& hint, const Snapshot& shown, const Writer& writer) {
  if (hint.kind == Command::Kind::end) {
    return writer.ui("ui.hint.end");
  }
  if (hint.kind == Command::Kind::choose && hint.picks.empty()) {
    return writer.ui("ui.hint.nothing");
  }
  if (!hint.copy) {
    return "";
  }
  return writer.ui(hint.target ? "ui.hint.play_at" : "ui.hint.play",
                   {{"card", writer.name(*shown.card(*hint.copy))},
                    {"target", hint.target ? writer.name(shown, *hint.target) : ""}});
}

std::string refusal_text(const Session::Refused& refusal, const Battle& battle,
                         const FaceMaker& faces) {
  const Command& command = refusal.command;
  if (!command.copy) {
    return refusal.reason;
  }

  const Snapshot now = battle.snapshot();
  const Snapshot::Card& card = *now.card(*command.copy);
  const CardFace face = faces.of(card);
  const std::string resource =
      face.resource != nullptr ? face.resource->id : view::theme_of(faces.looks).roles.energy;
  const Definition* paid = battle.encounter().content().find(Section::variables, resource);

  std::string_view key = "ui.refused.now";
  if (battle.cost(*command.copy).result > now.unit(card.owner)->variable(resource)) {
    key = "ui.refused.cost";
  } else if (command.target &&
             std::ranges::count(battle.targets(*command.copy), *command.target) == 0) {
    key = "ui.refused.target";
  }
  return faces.writer.ui(
      key,
      {{"card", face.name}, {"resource", paid != nullptr ? faces.writer.name(*paid) : resource}});
}

}  // namespace cardtree::gui
