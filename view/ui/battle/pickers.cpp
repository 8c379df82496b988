#include "view/ui/battle/pickers.hpp"

#include <algorithm>

namespace cardtree::gui {

Picker pile_picker(const Moment& moment, Captions& captions, const Definition& zone) {
  const Snapshot& shown = moment.shown();
  const bool secret = zone.body["secret"].boolean().value_or(false);
  std::vector<CardId> cards = shown.unit(moment.hero_id())->zone(zone.id);
  std::ranges::reverse(cards);
  if (secret) {
    std::ranges::sort(cards, {}, [&](CardId card) {
      return std::pair{std::string_view{captions.printed(moment, *shown.card(card)).name}, card};
    });
  }

  Picker picker{
      .title = captions.name(zone),
      .subtitle = captions.writer().ui(secret ? "ui.picker.secret_pile" : "ui.picker.pile",
                                       {{"n", std::to_string(cards.size())}}),
      .way_out = Button::close};
  for (const CardId card : cards) {
    picker.faces.push_back(captions.printed(moment, *shown.card(card)));
  }
  if (zone.body["playable"].boolean().value_or(false)) {
    picker.playable = cards;
  }
  return picker;
}

Picker choice_picker(const Moment& moment, Captions& captions, const Choice& choice) {
  Picker picker{.purpose = Picker::Purpose::choice,
                .title = captions.writer().prompt(choice),
                .subtitle = choice.asker != nullptr ? captions.name(*choice.asker) : "",
                .min = choice.min,
                .max = choice.max,
                .way_out = choice.can_cancel ? std::optional{Button::cancel} : std::nullopt};
  for (const Choice::Option& option : choice.options) {
    const Snapshot::Card* card = option.card ? moment.shown().card(*option.card) : nullptr;
    picker.faces.push_back(card != nullptr
                               ? captions.printed(moment, *card)
                               : captions.faces(moment).of(choice, option, moment.shown()));
    const view::Placement* placed = option.unit ? moment.stage.placement(*option.unit) : nullptr;
    if (placed != nullptr && placed->opacity > 0) {
      picker.units.push_back(*option.unit);
    }
  }
  if (picker.units.size() != picker.faces.size()) {
    picker.units.clear();
  }
  return picker;
}

Picker reward_picker(const Moment& moment, Captions& captions, const Offer& offer) {
  const bool cards = offer.rewards.front()->section == Section::cards;
  Picker picker{.purpose = Picker::Purpose::reward,
                .title = captions.ui("reward", cards ? "card" : "item"),
                .subtitle = captions.ui("reward", "lasts"),
                .min = 1,
                .max = 1,
                .way_out = Button::decline};
  for (const Definition* reward : offer.rewards) {
    picker.faces.push_back(captions.faces(moment).of(*reward));
  }
  return picker;
}

Picker deck_picker(const Moment& moment, Captions& captions, const Offer& offer) {
  Picker picker{.title = captions.ui("button", "deck"),
                .subtitle = captions.writer().ui("ui.picker.secret_pile",
                                                 {{"n", std::to_string(offer.deck.size())}}),
                .way_out = Button::close};
  for (const Snapshot::Card& card : offer.deck) {
    picker.faces.push_back(captions.printed(moment, card));
  }
  std::ranges::stable_sort(picker.faces, {}, &CardFace::name);
  return picker;
}

}  // namespace cardtree::gui
