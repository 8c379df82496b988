#include <algorithm>

#include "view/ui/battle/director.hpp"

namespace cardtree::gui {

void Director::handle(const Input& input) {
  std::visit([this](const auto& wish) { grant(wish); }, read_input(input, layout_, hud_));
  changed_ = true;
  arrange();
}

void Director::grant(Button button) {
  switch (button) {
    case Button::end_turn:
      hud_.held.reset();
      give({.kind = Command::Kind::end, .hero = hero_});
      return;
    case Button::undo:
      hud_.autoplay = false;
      if (!can_undo()) {
        notify(writer().ui("ui.notice.no_undo"));
        return;
      }
      session_.undo();
      take_news();
      return;
    case Button::hint:
      wants_hint_ = true;
      return;
    case Button::autoplay:
      hud_.autoplay = hud_.in_control && !hud_.autoplay;
      return;
    case Button::log:
      hud_.log_open = !hud_.log_open;
      return;
    case Button::speed:
      settings_.speed =
          settings_.speed >= kSpeeds.back() ? kSpeeds.front() : faster(settings_.speed);
      return;
    case Button::faster:
    case Button::slower:
      settings_.speed =
          button == Button::faster ? faster(settings_.speed) : slower(settings_.speed);
      return;
    case Button::pause:
      hud_.paused = !hud_.paused;
      return;
    case Button::skip:
      feed_->animator().skip();
      return;
    case Button::next_hero:
      show_next_hero();
      return;
    case Button::draw_pile:
    case Button::discard_pile:
      grant(wish::Browse{session_.seen().encounter().content().find(
          Section::zones, "std:" + std::string{to_string(button)})});
      return;
    case Button::deck:
      browse(deck_picker(moment(), picture_->captions(), *offer_));
      return;
    case Button::confirm:
    case Button::cancel:
    case Button::close:
    case Button::decline:
    case Button::peek:
    case Button::earlier_page:
    case Button::later_page:
      press_in_picker(button);
      return;
    case Button::restart:
      // Its key must not throw a running battle away.
      if (shows_result(moment()) && !hud_.picker &&
          std::ranges::count(hud_.result_buttons, button) > 0) {
        request_ = button;
      }
      return;
    default:
      request_ = button;
  }
}

void Director::press_in_picker(Button button) {
  if (!hud_.picker) {
    return;
  }
  Picker& picker = *hud_.picker;
  if (button == Button::earlier_page || button == Button::later_page) {
    const int step = button == Button::later_page ? 1 : -1;
    picker.page = std::clamp(picker.page + step, 0, picker.pages() - 1);
  } else if (button == Button::peek) {
    picker.peeking = picker.purpose != Picker::Purpose::browse && !picker.peeking;
  } else if (button != Button::confirm || picker.complete()) {
    answer(button);
  }
}

void Director::answer(Button button) {
  const Picker picker = *std::exchange(hud_.picker, std::exchange(set_aside_, std::nullopt));
  if (picker.purpose == Picker::Purpose::reward) {
    taken_ = button == Button::confirm ? offer_->rewards[picker.picked.front()] : nullptr;
    offer_.reset();
    request_ = button;
  } else if (const Choice* choice = session_.seen().choice();
             picker.purpose == Picker::Purpose::choice && choice != nullptr) {
    const bool picks = button == Button::confirm;
    queue_.add({.kind = picks ? Command::Kind::choose : Command::Kind::cancel,
                .hero = choice->hero,
                .picks = picks ? picker.picked : std::vector<int>{}},
               session_.seen().turn());
  }
}

void Director::grant(const wish::PickUp& wish) {
  const bool browsing = hud_.picker && hud_.picker->purpose == Picker::Purpose::browse;
  if ((hud_.picker && !browsing) || set_aside_ || !may_command() || hud_.is_queued(wish.card)) {
    return;
  }
  const Snapshot::Card& card = *moment().shown().card(wish.card);
  const std::vector<UnitId> targets = session_.seen().targets(wish.card);
  const Command command = play_command(
      moment().shown(), wish.card, targets.empty() ? std::nullopt : std::optional{targets.front()});
  // With commands ahead of it, a card may yet become playable: the queue will tell.
  const Result<void> allowed = session_.seen().allows(command);
  if (!allowed && (queue_.commands().empty() || card.zone == "relics")) {
    if (card.zone != "relics") {
      notify(explain({command, allowed.errors().front().message}));
    }
    return;
  }
  hud_.picker.reset();
  hud_.held = Held{wish.card, card.zone, targets, wish.grabbed_at};
  if (!hud_.pointer && command.target) {
    hud_.focus = Spot::of(*command.target);
  }
}

void Director::grant(const wish::Play& wish) {
  give(play_command(moment().shown(), wish.card, wish.target));
}

void Director::grant(const wish::Browse& wish) {
  if (wish.zone != nullptr) {
    browse(pile_picker(moment(), picture_->captions(), *wish.zone));
  }
}

void Director::browse(Picker pile) {
  hud_.held.reset();
  if (hud_.picker && hud_.picker->purpose != Picker::Purpose::browse) {
    set_aside_ = std::exchange(hud_.picker, std::move(pile));
  } else if (hud_.picker && hud_.picker->title == pile.title) {
    answer(Button::close);
  } else {
    hud_.picker = std::move(pile);
  }
}

void Director::grant(const wish::ShowHero& wish) {
  if (wish.hero != hero_ && wish.hero < session_.seen().encounter().seats()) {
    hero_ = wish.hero;
    hud_.held.reset();
    hud_.hint.reset();
    hinter_.forget();
    changed_ = true;
  }
}

void Director::show_next_hero() {
  if (!hud_.picker) {
    grant(wish::ShowHero{(hero_ + 1) % session_.seen().encounter().seats()});
  }
}

void Director::show_hint(const Command& hint) {
  const Snapshot& shown = moment().shown();
  hud_.hint = hint;
  changed_ = true;
  if (hint.kind == Command::Kind::end) {
    notify(writer().ui("ui.hint.end"));
  } else if (hint.kind == Command::Kind::choose && hint.picks.empty()) {
    notify(writer().ui("ui.hint.nothing"));
  } else if (hint.copy) {
    notify(writer().ui(hint.target ? "ui.hint.play_at" : "ui.hint.play",
                       {{"card", writer().name(*shown.card(*hint.copy))},
                        {"target", hint.target ? writer().name(shown, *hint.target) : ""}}));
  }
}

void Director::give(const Command& command) {
  if (may_command() && !hud_.picker) {
    hud_.autoplay = false;
    hud_.paused = false;
    queue_.add(command, session_.seen().turn());
  }
}

/// False while the screen still shows a turn that is over, so a late click cannot reach the next.
bool Director::may_command() const {
  const Animator& animator = feed_->animator();
  const Snapshot& latest =
      animator.tree_count() == 0 ? animator.shown() : animator.after(animator.tree_count() - 1);
  return session_.controls(hero_) && latest.outcome == Outcome::ongoing &&
         latest.turn == animator.shown().turn && !latest.heroes[hero_].ended;
}

bool Director::can_act(int hero) const {
  return session_.controls(hero) && !session_.seen().legal_commands(hero).empty();
}

/// The rules' own reasons are in English and speak of ids, so a player gets a plainer one.
std::string Director::explain(const Session::Refused& refusal) {
  const Command& command = refusal.command;
  if (!command.copy) {
    return refusal.reason;
  }
  const Battle& battle = session_.seen();
  const Snapshot now = battle.snapshot();
  const Snapshot::Card& card = *now.card(*command.copy);
  const CardFace face = picture_->captions().faces(moment()).of(card);
  const std::string resource = face.resource != nullptr ? face.resource->id : "energy";
  const Definition* paid = battle.encounter().content().find(Section::variables, resource);

  std::string_view key = "ui.refused.now";
  if (battle.cost(*command.copy).result > now.unit(card.owner)->variable(resource)) {
    key = "ui.refused.cost";
  } else if (command.target &&
             std::ranges::count(battle.targets(*command.copy), *command.target) == 0) {
    key = "ui.refused.target";
  }
  return writer().ui(
      key, {{"card", face.name}, {"resource", paid != nullptr ? writer().name(*paid) : resource}});
}

}  // namespace cardtree::gui
