#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "view/ui/battle/battle_controller.hpp"
#include "view/ui/hud/sides.hpp"

namespace cardtree::gui {

void BattleController::on_event(const hud_event::PickUp& event) {
  if (pickers_.awaits_answer() || (hud_.map && !hud_.map->asks) || hud_.is_queued(event.card)) {
    return;
  }
  const Battle& battle = session_.seen();
  const Snapshot::Card& card = *scene().shown().card(event.card);
  if (!may_command()) {
    if (hud_.in_control && opponent_of(scene()) && battle.outcome() == Outcome::ongoing) {
      notify(writer().ui("ui.refused.turn"));
    }
    return;
  }
  if (battle.commander(card.owner) != heroes_.current()) {
    notify(writer().ui("ui.refused.not_yours",
                       {{"name", writer().name(scene().shown(), card.owner)}}));
    return;
  }
  const Command play = play_command(battle, scene().shown(), event.card);
  const Command whole = with_any_targets(battle, play);
  // Queued commands may yet make the card playable, so then the queue checks it later.
  const Result<void> allowed = battle.allows(whole);
  const bool is_relic = card.zone == scene().theme().roles.relics;
  if (!allowed && (queue_.commands().empty() || is_relic)) {
    if (!is_relic || rules::terms_of(battle, event.card).is_ability) {
      explain({whole, allowed.errors().front().message});
    }
    return;
  }
  pickers_.clear();
  hold(play, event.grabbed_at);
}

void BattleController::hold(const Command& play, std::optional<Vec2> grabbed_at) {
  const Snapshot& shown = scene().shown();
  const Snapshot::Card& card = *shown.card(*play.copy);
  Held held{.card = *play.copy,
            .zone = card.zone,
            .targets = session_.seen().next_targets(play),
            .grabbed_at = grabbed_at,
            .picked = play.all_targets(),
            .from = is_ability(card) ? std::optional{card.owner} : std::nullopt};
  const auto& written =
      view::own_version(scene().animator.looks(), *card.definition).body["targets"].items();
  if (held.picked.size() < written.size()) {
    held.prompt = writer().phrase(written[held.picked.size()]["prompt"]);
  }
  const std::vector<CardId>& hand = shown.unit(scene().hero_id())->zone(scene().theme().roles.hand);
  const auto lies_in_pile = [&](const Target& target) {
    const CardId* other = std::get_if<CardId>(&target);
    return other != nullptr && std::ranges::count(hand, *other) == 0;
  };
  if (std::ranges::any_of(held.targets, lies_in_pile)) {
    view_.animator().skip();
    hud_.held.reset();
    pickers_.open(target_picker(scene(), view_.cache(), play, held.prompt));
    ++picker_changes_;
    return;
  }
  hud_.held = std::move(held);
  if (!hud_.pointer && !hud_.held->targets.empty()) {
    hud_.focus = Widget::of(hud_.held->targets.front());
  }
}

void BattleController::refresh_held() {
  if (!hud_.held) {
    return;
  }
  Held& held = *hud_.held;
  const Snapshot::Card* card = scene().shown().card(held.card);
  if (!may_command() || card == nullptr || card->zone != held.zone) {
    hud_.held.reset();
    return;
  }
  held.targets = session_.seen().next_targets(
      play_command(session_.seen(), scene().shown(), held.card, held.picked));
  if (held.targets.empty() && !held.picked.empty()) {
    hud_.held.reset();
  }
}

void BattleController::on_event(const hud_event::Play& event) {
  const Command play = play_command(session_.seen(), scene().shown(), event.card, event.targets);
  if (event.targets.empty() || session_.seen().next_targets(play).empty()) {
    give(play);
  } else {
    hold(play, std::nullopt);
  }
}

void BattleController::on_event(const hud_event::Miss& event) {
  const Snapshot& shown = scene().shown();
  const UnitId* unit = std::get_if<UnitId>(&event.missed);
  if (unit != nullptr && event.pressed_at) {
    // A click on another unit that is ready, or on another hero, is a change of mind.
    const std::optional<int> seat = seat_of(session_.seen().encounter(), *unit);
    const bool was_ability = is_ability(*shown.card(event.card));
    if ((was_ability && ready_ability(*unit)) ||
        (seat && seat != heroes_.current() && heroes_.is_on_own_side(*seat))) {
      on_event(hud_event::PressUnit{*unit, event.pressed_at});
      return;
    }
  }
  notify(wrong_target_text(writer(), session_.seen(), shown,
                           play_command(session_.seen(), shown, event.card, event.targets),
                           event.missed));
}

void BattleController::on_event(const hud_event::PressUnit& event) {
  const std::optional<int> seat = seat_of(session_.seen().encounter(), event.unit);
  if (seat && seat != heroes_.current() && heroes_.is_on_own_side(*seat)) {
    on_event(hud_event::ShowHero{*seat});
    return;
  }
  // With none that is ready, picking up the first says why not.
  const Snapshot::Unit& unit = *scene().shown().unit(event.unit);
  if (const std::vector<CardId>& abilities = abilities_of(scene(), event.unit);
      !abilities.empty() && !unit.dead) {
    on_event(
        hud_event::PickUp{ready_ability(event.unit).value_or(abilities.front()), event.pressed_at});
  }
}

std::optional<CardId> BattleController::ready_ability(UnitId unit) const {
  const Battle& battle = session_.seen();
  for (const CardId ability : abilities_of(scene(), unit)) {
    const Command play = with_any_targets(battle, play_command(battle, scene().shown(), ability));
    if (play.hero == heroes_.current() && !hud_.is_queued(ability) && battle.allows(play)) {
      return ability;
    }
  }
  return std::nullopt;
}

}  // namespace cardtree::gui
