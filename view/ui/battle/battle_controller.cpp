#include "view/ui/battle/battle_controller.hpp"

#include <algorithm>
#include <cassert>

namespace cardtree::gui {
namespace {

constexpr Millis kOverlayFadeMs = 160;
/// A server must hear from the session now and then, however slowly the screen plays.
constexpr Millis kLongestPatienceMs = 3000;

}  // namespace

BattleController::BattleController(Session& session, Settings& settings,
                                   const BattleScreenOptions& options)
    : session_(session),
      settings_(settings),
      view_(options.words, options.looks),
      heroes_(session, options.seat),
      bots_(options.bot, options.bot_seed),
      tools_(options.tools) {
  hud_.autoplay = options.bot.has_value();
  if (options.with_opponent != nullptr) {
    opponent_.emplace(*options.with_opponent, options.opponent, options.bot_seed);
  }
  on_update(Session::Reset{session_.seen().snapshot()});
  notify(theme_notice(view::theme_of(options.looks), writer()));
  update(0);
}

void BattleController::set_looks(const Looks& looks) {
  patience_ = 0;
  poll_session();
  view_.set_looks(looks, session_.seen(), settings_.language);
  pickers_.clear();  // Their faces are in the old frames. `refresh` opens a choice again.
  close_pages();
  refresh();
  notify(theme_notice(scene().theme(), writer()));
}

view::Aids BattleController::aids() const {
  view::Aids aids = scene().theme().aids;
  aids.workbench = aids.workbench && tools_;
  return aids;
}

Activity BattleController::update(Millis elapsed) {
  if (writer().language() != settings_.language) {
    view_.set_language(session_.seen(), settings_.language);
    pickers_.clear();  // `refresh` opens a choice or a reward again, in the new language.
    close_pages();
    dirty_ = true;
  }
  patience_ = shows_opponents_play() ? patience_ - elapsed : 0;
  poll_session();
  consult_opponent();
  const bool fading = notice_.update(elapsed);
  heroes_.pass_time(elapsed, view_.animator().busy());
  if (!hud_.paused) {
    dirty_ = dirty_ || view_.animator().busy();
    view_.advance(elapsed, settings_.speed);
    if (!view_.animator().busy()) {
      act_when_idle();
    }
  }
  refresh();

  const bool gliding = view_.ease_cards(elapsed, settings_.reduced_motion);
  const bool appearing = fade_overlay_in(elapsed);
  moving_ =
      gliding || appearing || (!hud_.paused && (view_.animator().busy() || scene().stage.moving));
  if (std::exchange(dirty_, false) || moving_ || fading) {
    return Activity::moving;
  }
  return hud_.paused ? Activity::still : Activity::ambient;
}

bool BattleController::fade_overlay_in(Millis elapsed) {
  if (layout().first_overlay == layout().regions.size()) {
    hud_.overlay_opacity = 0;
    return false;
  }
  const bool appearing = hud_.overlay_opacity < 1;
  hud_.overlay_opacity =
      std::min(1.F, hud_.overlay_opacity + static_cast<float>(elapsed) / kOverlayFadeMs);
  return appearing;
}

void BattleController::poll_session() {
  while (patience_ <= 0) {
    std::optional<Session::Update> update = session_.poll();
    if (!update) {
      return;
    }
    std::visit([this](auto& each) { on_update(std::move(each)); }, *update);
    dirty_ = true;
  }
}

void BattleController::on_update(const Session::Reset& update) {
  view_.reset(session_.seen(), update, settings_.language);
  if (update.undone) {
    view_.log().take_back(writer());
  } else if (update.past) {
    view_.log().start_from(*update.past, writer());
  }
  heroes_.on_reset();
  if (opponent_) {
    opponent_->forget();
  }
  pickers_.clear();
  close_pages();
  queue_.clear();
  bots_.forget_all();
  hud_.held.reset();
  hud_.hint.reset();
}

void BattleController::on_update(Session::Played update) {
  view_.push(std::move(update.tree), session_.seen());
  for (const Diagnostic& fault : view_.take_warnings()) {
    notify(to_string(fault.where) + ": " + fault.message);
  }
  if (update.requested) {
    queue_.answered();
  }
  if (update.command && !heroes_.is_on_own_side(update.command->hero)) {
    patience_ = session_.controls(update.command->hero) ? 0 : kLongestPatienceMs;
  } else if (update.command && !hud_.in_control) {
    heroes_.select(update.command->hero);
  }
  if (opponent_) {
    opponent_->forget();
  }
  heroes_.on_played();
  pickers_.close_choice();
  close_pages();
  bots_.forget_all();
  hud_.hint.reset();
}

void BattleController::on_update(const Session::Refused& update) {
  queue_.answered();
  hud_.autoplay = false;
  notify(update.reason);
}

void BattleController::act_when_idle() {
  if (const std::optional<int> hero = heroes_.take_switch()) {
    on_event(hud_event::ShowHero{*hero});
  }
  consult_bots();
  patience_ = queue_.commands().empty() ? patience_ : 0;
  if (const auto refusal = queue_.send_next(session_)) {
    explain(*refusal);
  }
  poll_session();
  view_.animator().advance(0);
}

void BattleController::consult_bots() {
  if (const auto hint = bots_.take_hint()) {
    hud_.hint = hint;
    dirty_ = true;
    if (std::string text = hint_text(*hint, session_.seen(), scene().shown(), writer());
        !text.empty()) {
      notify(std::move(text));
    }
  }
  if (const auto command = bots_.take_autoplay_command(); command && hud_.autoplay) {
    hud_.autoplay = bots_.may_autoplay(session_.seen(), *command);
    if (hud_.autoplay) {
      heroes_.select(command->hero);
      queue_.add(*command, session_.seen().turn());
    } else {
      notify(writer().ui("ui.notice.autoplay_gave_up"));
    }
  }
  const bool about_to_change =
      session_.seen().choice() != nullptr ? queue_.holds_answer() : !queue_.commands().empty();
  if (!about_to_change) {
    bots_.start_thinking(session_, heroes_.current(), hud_.autoplay);
  }
}

bool BattleController::shows_opponents_play() const {
  return patience_ > 0 && (view_.animator().busy() || scene().stage.moving);
}

void BattleController::consult_opponent() {
  if (!opponent_) {
    return;
  }
  if (!hud_.paused && !view_.animator().busy() && !scene().stage.moving) {
    if (std::string fault = opponent_->act(); !fault.empty()) {
      notify(std::move(fault));
    }
    poll_session();
  }
  opponent_->think();
  // It thinks only while frames are drawn.
  dirty_ = dirty_ || (opponent_->is_due() && !hud_.paused);
}

void BattleController::refresh() {
  view_.refresh(settings_, session_.seen().encounter().seat(heroes_.current()).side);
  hud_.queued = queue_.commands();
  hud_.in_control = session_.controls(heroes_.current());
  hud_.can_undo = can_undo();
  hud_.speed = settings_.speed;
  refresh_held();
  open_due_page();
  open_due_picker();

  // The focus lifts a card, which changes the layout, which may in turn move the focus.
  const Widget focus = hud_.focus;
  view_.lay_out(heroes_.current(), hud_);
  refocus(layout(), hud_);
  if (hud_.focus != focus) {
    view_.lay_out(heroes_.current(), hud_);
    dirty_ = true;
  }
}

void BattleController::open_due_picker() {
  const Choice* choice = session_.seen().choice();
  const bool must_choose = choice != nullptr && !view_.animator().busy() &&
                           !queue_.holds_answer() && !hud_.autoplay && !hud_.page &&
                           session_.controls(choice->hero);
  if (hud_.picker || (!must_choose && !offer_)) {
    return;
  }
  ++picker_changes_;
  pickers_.open(must_choose ? choice_picker(scene(), view_.cache(), *choice)
                            : reward_picker(scene(), view_.cache(), *offer_));
  hud_.held.reset();
  dirty_ = true;
}

void BattleController::notify(std::string text) {
  notice_.show(std::move(text));
  dirty_ = true;
}

void BattleController::offer(Offer offer) {
  assert(!offer_ && !offer.rewards.empty());
  offer_ = std::move(offer);
  refresh();
}

int BattleController::prompt() const {
  return 2 * picker_changes_ + (shows_result(scene()) ? 1 : 0);
}

bool BattleController::idle() const {
  return !view_.animator().busy() && queue_.commands().empty();
}

bool BattleController::settled() const {
  const bool playing_itself = hud_.autoplay && session_.seen().outcome() == Outcome::ongoing;
  const bool waiting = queue_.commands().empty() || hud_.picker;
  return !view_.animator().busy() && waiting && !moving_ && !heroes_.check_due() &&
         !playing_itself && !(opponent_ && opponent_->is_due()) && patience_ <= 0 &&
         !bots_.hint_pending();
}

}  // namespace cardtree::gui
