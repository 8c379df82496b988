#include "view/ui/hud/pickers.hpp"

#include <algorithm>

namespace cardtree::gui {

Picker pile_picker(const Scene& scene, HudCache& cache, const Definition& zone, UnitId owner) {
  const Snapshot& shown = scene.shown();
  const bool secret = zone.body["secret"].boolean().value_or(false);
  std::vector<CardId> cards = shown.unit(owner)->zone(zone.id);
  std::ranges::reverse(cards);
  if (secret) {
    std::ranges::sort(cards, {}, [&](CardId card) {
      return std::pair{std::string_view{cache.printed(scene, *shown.card(card)).name}, card};
    });
  }

  Picker picker{.title = cache.name(zone),
                .subtitle = cache.writer().ui(secret ? "ui.picker.secret_pile" : "ui.picker.pile",
                                              {{"n", std::to_string(cards.size())}}),
                .exit_button = Button::close};
  for (const CardId card : cards) {
    picker.faces.push_back(cache.printed(scene, *shown.card(card)));
  }
  if (owner != scene.hero_id()) {
    picker.title += "  ·  " + cache.writer().name(shown, owner);
  } else if (zone.body["playable"].boolean().value_or(false)) {
    picker.playable = cards;
  }
  return picker;
}

CardFace option_face(const Scene& scene, HudCache& cache, const Choice& choice,
                     const Choice::Option& option) {
  const FaceMaker faces = cache.faces(scene);
  const Snapshot::Card* copy = option.card ? scene.shown().card(*option.card) : nullptr;
  const bool is_new_card =
      !option.card && option.definition != nullptr && option.definition->section == Section::cards;
  if (copy == nullptr && !is_new_card) {
    return faces.of(choice, option, scene.shown());
  }
  if (!scene.between_battles()) {
    return faces.offered(scene.after, choice, option);
  }
  return copy != nullptr ? faces.with_upgrade(*copy) : faces.with_upgrade(*option.definition);
}

Picker choice_picker(const Scene& scene, HudCache& cache, const Choice& choice) {
  Picker picker{.purpose = Picker::Purpose::choice,
                .title = cache.writer().prompt(choice),
                .subtitle = choice.asker != nullptr ? cache.name(*choice.asker) : "",
                .min = choice.min,
                .max = choice.max,
                .exit_button = choice.can_cancel ? std::optional{Button::cancel} : std::nullopt};
  for (const Choice::Option& option : choice.options) {
    picker.faces.push_back(option_face(scene, cache, choice, option));
    const view::Placement* placed = option.unit ? scene.stage.placement(*option.unit) : nullptr;
    if (placed != nullptr && placed->opacity > 0) {
      picker.on_stage.emplace_back(*option.unit);
    } else if (option.tile && scene.stage.placement(*option.tile) != nullptr) {
      picker.on_stage.emplace_back(*option.tile);
    }
  }
  if (picker.on_stage.size() != picker.faces.size()) {
    picker.on_stage.clear();
  }
  return picker;
}

Picker target_picker(const Scene& scene, HudCache& cache, const Command& play,
                     const std::string& prompt) {
  Picker picker{.purpose = Picker::Purpose::choice,
                .title = prompt.empty() ? cache.ui("prompt", "card") : prompt,
                .subtitle = cache.writer().name(*scene.shown().card(*play.copy)),
                .play = play,
                .min = 1,
                .max = 1,
                .exit_button = Button::cancel};
  const Snapshot latest = scene.after.snapshot();
  for (const Target& target : scene.after.next_targets(play)) {
    picker.faces.push_back(cache.printed(scene, *latest.card(std::get<CardId>(target))));
  }
  return picker;
}

Picker reward_picker(const Scene& scene, HudCache& cache, const Offer& offer) {
  const bool cards = offer.rewards.front()->section == Section::cards;
  Picker picker{.purpose = Picker::Purpose::reward,
                .title = cache.ui("reward", cards ? "card" : "item"),
                .subtitle = cache.ui("reward", "lasts"),
                .min = 1,
                .max = 1,
                .exit_button = Button::decline};
  for (const Definition* reward : offer.rewards) {
    picker.faces.push_back(cache.faces(scene).of(*reward));
  }
  return picker;
}

Picker deck_picker(const Scene& scene, HudCache& cache, std::span<const Snapshot::Card> deck) {
  Picker picker{
      .title = cache.ui("button", "deck"),
      .subtitle = cache.writer().ui("ui.picker.secret_pile", {{"n", std::to_string(deck.size())}}),
      .exit_button = Button::close};
  for (const Snapshot::Card& card : deck) {
    picker.faces.push_back(cache.faces(scene).with_upgrade(card));
  }
  std::ranges::stable_sort(picker.faces, {}, &CardFace::name);
  return picker;
}

}  // namespace cardtree::gui
