#include <algorithm>
#include <cassert>

#include "view/ui/battle/battle_controller.hpp"
#include "view/ui/hud/run_pages.hpp"
#include "view/ui/widgets/button_table.hpp"

namespace cardtree::gui {

void BattleController::handle(const Input& input) {
  std::visit([this](const auto& event) { on_event(event); }, read_input(input, layout(), hud_));
  dirty_ = true;
  refresh();
}

void BattleController::press(Button button) {
  const bool stops_autoplay = button == Button::autoplay && hud_.autoplay;
  if (!is_offered(button, aids()) && !stops_autoplay) {
    return;
  }
  const view::Roles& roles = scene().theme().roles;
  switch (button) {
    case Button::end_turn:
      hud_.held.reset();
      give({.kind = Command::Kind::end, .hero = heroes_.current()});
      return;
    case Button::undo:
      undo();
      return;
    case Button::hint:
      bots_.request_hint();
      return;
    case Button::autoplay:
      hud_.autoplay = hud_.in_control && !hud_.autoplay;
      return;
    case Button::run_deck:
      browse_deck();
      return;
    case Button::map:
      toggle_map();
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
      view_.animator().skip();
      return;
    case Button::next_hero:
      if (!hud_.picker) {
        on_event(hud_event::ShowHero{heroes_.next()});
      }
      return;
    case Button::browse_draw:
    case Button::browse_discard:
      if (scene().between_battles()) {
        browse_deck();
        return;
      }
      browse_pile(button == Button::browse_draw ? roles.draw : roles.discard);
      return;
    case Button::deck:
      assert(offer_);
      browse(deck_picker(scene(), view_.cache(), offer_->deck));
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
      // Only at the result, so that a stray R cannot end a running battle.
      if (shows_result(scene()) && !hud_.picker &&
          std::ranges::count(result_buttons(scene(), hud_), button) > 0) {
        request_ = button;
      }
      return;
    case Button::proceed:
      if (session_.seen().outcome() == Outcome::ongoing) {
        go({});
      } else {
        request_ = button;
      }
      return;
    case Button::start_run:
      if (hud_.info.run_to_start != nullptr) {
        request_ = button;
      }
      return;
    case Button::options:
    case Button::keys:
    case Button::main_menu:
    case Button::resume_save:
    case Button::report:
    case Button::workbench:
    case Button::quit:
      request_ = button;
      return;
  }
}

void BattleController::press_in_picker(Button button) {
  if (!hud_.picker && hud_.map) {
    if (button == Button::close) {
      toggle_map();
    } else if (button == Button::earlier_page || button == Button::later_page) {
      scroll_map(*hud_.map, *view_.cache().run(), button == Button::later_page ? 3 : -3);
    }
    return;
  }
  std::optional<Picker> closed = pickers_.press(button);
  if (!closed) {
    return;
  }
  ++picker_changes_;
  const bool confirmed = button == Button::confirm;
  if (closed->play) {
    const std::vector<Target> options = session_.seen().next_targets(*closed->play);
    if (confirmed && closed->picked.front() < std::ssize(options)) {
      closed->play->add_target(options[closed->picked.front()]);
      on_event(hud_event::Play{*closed->play->copy, closed->play->all_targets()});
    }
  } else if (closed->purpose == Picker::Purpose::reward) {
    assert(offer_);
    taken_ = confirmed ? offer_->rewards[closed->picked.front()] : nullptr;
    offer_.reset();
    request_ = button;
  } else if (const Choice* choice = session_.seen().choice();
             closed->purpose == Picker::Purpose::choice && choice != nullptr &&
             button != Button::close) {
    for (int& pick : closed->picked) {
      pick = closed->answer(pick);
    }
    queue_.add({.kind = confirmed ? Command::Kind::choose : Command::Kind::cancel,
                .hero = choice->hero,
                .picks = confirmed ? closed->picked : std::vector<int>{}},
               session_.seen().turn());
  }
}

void BattleController::undo() {
  hud_.autoplay = false;
  if (!can_undo()) {
    notify(writer().ui(session_.seen().encounter().has_secrets() ? "ui.notice.no_undo_secrets"
                                                                 : "ui.notice.no_undo"));
    return;
  }
  session_.undo();
  patience_ = 0;
  poll_session();
}

void BattleController::on_event(const hud_event::Browse& event) {
  if (event.zone != nullptr) {
    browse(
        pile_picker(scene(), view_.cache(), *event.zone, event.owner.value_or(scene().hero_id())));
  }
}

void BattleController::on_event(const hud_event::ShowHero& event) {
  if (heroes_.select(event.hero)) {
    hud_.held.reset();
    hud_.hint.reset();
    bots_.forget_hint();
    dirty_ = true;
  }
}

void BattleController::browse_pile(std::string_view zone) {
  for (const HudCache::Pile& pile : view_.cache().piles()) {
    if (pile.zone->id == zone) {
      on_event(hud_event::Browse{pile.zone});
      return;
    }
  }
}

void BattleController::browse(Picker pile) {
  hud_.held.reset();
  pickers_.browse(std::move(pile));
}

void BattleController::give(const Command& command) {
  if (may_command() && !hud_.picker && !hud_.map && !scene().between_battles()) {
    hud_.autoplay = false;
    hud_.paused = false;
    queue_.add(command, session_.seen().turn());
  }
}

void BattleController::explain(const Session::Refused& refusal) {
  notify(refusal_text(refusal, session_.seen(), view_.cache().faces(scene())));
}

}  // namespace cardtree::gui
