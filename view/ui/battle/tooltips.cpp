#include "view/ui/battle/tooltips.hpp"

#include <algorithm>

#include "view/looks/art.hpp"

namespace cardtree::gui {
namespace {

constexpr std::size_t kMostNamesInPile = 8;

Text plain_text(std::string text) { return {{.text = std::move(text)}}; }

class TipWriter {
 public:
  TipWriter(const Moment& moment, Captions& captions)
      : moment_(moment),
        shown_(moment.shown()),
        looks_(moment.animator.looks()),
        captions_(captions),
        writer_(captions.writer()) {}

  void about(const Spot& spot, const HudState& hud) {
    switch (spot.kind) {
      case Spot::Kind::card:
        about_face(captions_.face(moment_, spot.card, std::nullopt));
        return;
      case Spot::Kind::option:
        about_face(hud.picker->faces[spot.index]);
        return;
      case Spot::Kind::item:
        about_item(spot.card);
        return;
      case Spot::Kind::unit:
        about_unit(spot.unit);
        return;
      case Spot::Kind::status:
        about_statuses(*shown_.unit(spot.unit), spot.subject);
        return;
      case Spot::Kind::pile:
        about_pile(*spot.subject);
        return;
      case Spot::Kind::resource:
        about_resource(moment_.hero_id(), *spot.subject);
        return;
      case Spot::Kind::button:
        about_button(spot.button);
        return;
      case Spot::Kind::none:
        return;
    }
  }

  std::vector<Tip> finish() && {
    for (const Definition* keyword : mentioned_) {
      Text text = std::ranges::count(told_, keyword) > 0 ? Text{} : captions_.describe(*keyword);
      if (!text.empty()) {
        const bool has_icon = keyword->section == Section::statuses;
        tips_.push_back({writer_.name(*keyword), std::move(text),
                         has_icon ? view::icon_of(looks_, *keyword) : nullptr});
        told_.push_back(keyword);
      }
    }
    return std::move(tips_);
  }

 private:
  void note_keywords(const Text& text) {
    for (const Span& span : text) {
      if (span.subject != nullptr) {
        mentioned_.push_back(span.subject);
      }
    }
  }

  void add(Tip tip, const Definition* subject = nullptr) {
    note_keywords(tip.text);
    told_.push_back(subject);
    tips_.push_back(std::move(tip));
  }

  void about_face(const CardFace& face) {
    if (face.lines && !face.lines->whole) {
      tips_.push_back({face.name, face.text});
    }
    note_keywords(face.text);
  }

  void about_item(CardId item) {
    const Definition* definition = shown_.card(item)->definition;
    const CardFace& face = captions_.face(moment_, item, std::nullopt);
    Text text = face.text;
    if (captions_.playable(moment_, item)) {
      text.push_back({.text = "\n" + captions_.ui("tip", "use")});
    }
    add({face.name, std::move(text), view::icon_of(looks_, *definition)}, definition);
  }

  void about_unit(UnitId id) {
    const Snapshot::Unit& unit = *shown_.unit(id);
    Text text = plain_text(writer_.ui(unit.block > 0 ? "ui.tip.health_and_block" : "ui.tip.health",
                                      {{"hp", std::to_string(unit.hp)},
                                       {"max", std::to_string(unit.max_hp)},
                                       {"block", std::to_string(unit.block)}}));
    if (const Text own = unit.definition != nullptr ? captions_.describe(*unit.definition) : Text{};
        !own.empty()) {
      text.push_back({.text = "\n"});
      text.insert(text.end(), own.begin(), own.end());
    }
    add({writer_.name(shown_, id), std::move(text)}, unit.definition);
    about_intent(id);
    about_statuses(unit, nullptr);
    if (id != moment_.hero_id()) {
      for (const Definition* resource : captions_.resources()) {
        const bool untouched =
            unit.variable(resource->id) == resource->body["default"].integer().value_or(0);
        if (!untouched && resource->body["on"].text() != "battle") {
          about_resource(id, *resource);
        }
      }
      std::ranges::for_each(unit.zone("relics"), [&](CardId relic) { about_item(relic); });
    }
  }

  void about_intent(UnitId id) {
    const Snapshot::Unit& unit = *shown_.unit(id);
    const Intent* intent = unit.intent.empty() ? nullptr : &captions_.intent(moment_, id);
    if (intent == nullptr || intent->kinds.empty()) {
      return;
    }
    Tip tip{writer_.ui("ui.tip.intent", {{"move", intent->name}}), intent->text,
            intent_icon(looks_, intent->kinds.front())};
    if (id.side == Side::enemy && unit.aim >= 0 && shown_.heroes.size() > 1) {
      const UnitId aim{Side::hero, static_cast<std::uint8_t>(unit.aim)};
      tip.text.push_back(
          {.text = "\n" + writer_.ui("ui.tip.aim", {{"name", writer_.name(shown_, aim)}})});
    }
    add(std::move(tip));
  }

  void about_statuses(const Snapshot::Unit& unit, const Definition* only) {
    for (const Snapshot::Status& status : unit.statuses) {
      if (only == nullptr || status.definition == only) {
        const std::string count =
            never_stacks(*status.definition) ? "" : " " + std::to_string(status.stacks);
        add({writer_.name(*status.definition) + count, captions_.describe(status),
             view::icon_of(looks_, *status.definition)},
            status.definition);
      }
    }
  }

  void about_pile(const Definition& zone) {
    const std::vector<CardId>& cards = shown_.unit(moment_.hero_id())->zone(zone.id);
    std::string text = writer_.ui("ui.tip.pile", {{"n", std::to_string(cards.size())}});
    if (zone.pack->id != "std" && cards.size() <= kMostNamesInPile) {
      for (const CardId card : cards) {
        text += "\n· " + writer_.name(*shown_.card(card));
      }
    }
    add({captions_.name(zone), plain_text(text)});
  }

  void about_resource(UnitId unit, const Definition& resource) {
    add({captions_.name(resource) + " " + std::to_string(resource_amount(shown_, unit, resource)),
         resource.id == "energy" ? plain_text(captions_.ui("tip", "energy"))
                                 : captions_.describe(resource)},
        &resource);
  }

  void about_button(Button button) {
    const std::string& text = captions_.ui("tip", to_string(button));
    if (!text.starts_with("ui.")) {
      add({"", plain_text(text)});
    }
  }

  const Moment& moment_;
  const Snapshot& shown_;
  const Looks& looks_;
  Captions& captions_;
  const Writer& writer_;
  std::vector<Tip> tips_;
  std::vector<const Definition*> mentioned_;
  std::vector<const Definition*> told_;
};

}  // namespace

std::vector<Tip> tips_for(const Moment& moment, const HudState& hud, Captions& captions) {
  TipWriter writer{moment, captions};
  writer.about(hud.focus, hud);
  return std::move(writer).finish();
}

const view::SpriteFrame* intent_icon(const Looks& looks, Intent::Kind kind) {
  switch (kind) {
    case Intent::Kind::attack:
      return view::icon_named(looks, "intent_attack");
    case Intent::Kind::defend:
      return view::icon_named(looks, "intent_block");
    case Intent::Kind::buff:
      return view::icon_named(looks, "intent_buff");
    case Intent::Kind::debuff:
      return view::icon_named(looks, "intent_debuff");
    case Intent::Kind::summon:
      return view::icon_named(looks, "intent_summon");
    default:
      return view::icon_named(looks, "intent_unknown");
  }
}

int resource_amount(const Snapshot& shown, UnitId unit, const Definition& resource) {
  if (resource.body["on"].text() != "battle") {
    return shown.unit(unit)->variable(resource.id);
  }
  const auto found = shown.variables.find(resource.id);
  return found == shown.variables.end() ? 0 : found->second;
}

}  // namespace cardtree::gui
