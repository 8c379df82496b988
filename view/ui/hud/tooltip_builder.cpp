#include "view/ui/hud/tooltip_builder.hpp"

#include <algorithm>

#include "view/looks/art.hpp"

namespace cardtree::gui {

void TooltipBuilder::add(Tip tip, const Definition* subject) {
  note_keywords(tip.text);
  explained_.push_back(subject);
  tips_.push_back(std::move(tip));
}

void TooltipBuilder::add_card(const CardFace& face) {
  if (face.upgraded) {
    tips_.push_back({.title = cache.ui("tip", "upgraded"), .card = face.upgraded.get()});
  }
  if (face.lines && !face.lines->whole) {
    tips_.push_back({face.name, face.text});
  }
  if (!face.flavor.empty() && !(face.flavor_lines && face.flavor_lines->whole)) {
    tips_.push_back({.text = plain_text(face.flavor)});
  }
  note_keywords(face.text);
}

std::vector<Tip> TooltipBuilder::finish() && {
  for (const Definition* keyword : mentioned_) {
    Text text = std::ranges::count(explained_, keyword) > 0 ? Text{} : cache.describe(*keyword);
    if (!text.empty()) {
      const bool has_icon = keyword->section == Section::statuses;
      tips_.push_back({writer().name(*keyword), std::move(text),
                       has_icon ? view::icon_of(looks(), *keyword) : nullptr});
      explained_.push_back(keyword);
    }
  }
  return std::move(tips_);
}

void TooltipBuilder::note_keywords(const Text& text) {
  for (const Span& span : text) {
    if (span.subject != nullptr) {
      mentioned_.push_back(span.subject);
    }
  }
}

}  // namespace cardtree::gui
