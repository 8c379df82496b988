#include "view/ui/battle/director.hpp"

#include <algorithm>

#include "view/looks/art.hpp"

namespace cardtree::gui {
namespace {

constexpr BotOptions kHintBot{.kind = BotKind::search};
constexpr Millis kNoticeFadeMs = 250;
constexpr Millis kOverlayFadeMs = 160;
/// So that the second click of a double click on End Turn does not reach the next hero.
constexpr Millis kHeroSwitchMs = 350;
/// A screen that is this many commands behind plays this many times as fast, and no faster.
constexpr std::size_t kFastestCatchUp = 8;

}  // namespace

Director::Director(Session& session, Settings& settings, DirectorOptions options)
    : session_(session),
      settings_(settings),
      options_(std::move(options)),
      hinter_(kHintBot, 0),
      player_(options_.bot.value_or(kHintBot), options_.bot_seed) {
  hud_.autoplay = options_.bot.has_value();
  hear(Session::Reset{session_.seen().snapshot()});
  for (int hero = session_.seen().encounter().seats() - 1; hero >= 0; --hero) {
    hero_ = session_.controls(hero) ? hero : hero_;
  }
  update(0);
}

Pace Director::update(Millis elapsed) {
  if (writer().language() != settings_.language) {
    renew_picture();
  }
  take_news();
  advance(elapsed);
  if (!feed_->animator().busy() && !hud_.paused) {
    act_when_idle();
  }
  arrange();
  eased_ = layout_;
  const bool gliding = !settings_.reduced_motion && easer_.ease(eased_, elapsed);
  const bool appearing = fade_overlay_in(elapsed);
  moving_ =
      gliding || appearing || (!hud_.paused && (feed_->animator().busy() || moment().stage.moving));

  const bool fading = !hud_.notice.empty() && notice_left_ < kNoticeFadeMs;
  if (notice_left_ <= 0) {
    hud_.notice.clear();
  }
  if (std::exchange(changed_, false) || moving_ || fading) {
    return Pace::moving;
  }
  return hud_.paused ? Pace::still : Pace::ambient;
}

bool Director::fade_overlay_in(Millis elapsed) {
  if (layout_.first_overlay == layout_.regions.size()) {
    hud_.overlay_opacity = 0;
    return false;
  }
  const bool appearing = hud_.overlay_opacity < 1;
  hud_.overlay_opacity =
      std::min(1.F, hud_.overlay_opacity + static_cast<float>(elapsed) / kOverlayFadeMs);
  return appearing;
}

void Director::take_news() {
  while (std::optional<Session::Update> updates = session_.poll()) {
    std::visit([this](auto& each) { hear(std::move(each)); }, *updates);
    changed_ = true;
  }
}

void Director::hear(Session::Reset updates) {
  feed_.emplace(options_.looks, session_.seen(), std::move(updates.snapshot));
  feed_->redraw({});
  renew_picture();
  log_.start_over(writer().ui("ui.log.taken_back"));
  queue_.clear();
  hinter_.forget();
  player_.forget();
  hud_.held.reset();
  hud_.hint.reset();
  hero_ = std::min(hero_, session_.seen().encounter().seats() - 1);
  turn_unchecked_ = true;
  result_sounded_ = false;
}

void Director::hear(Session::Played updates) {
  feed_->push(std::move(updates.tree), session_.seen());
  if (updates.requested) {
    queue_.answered();
  }
  if (updates.command && !hud_.in_control) {
    hero_ = updates.command->hero;
  }
  if (hud_.picker && hud_.picker->purpose == Picker::Purpose::choice) {
    hud_.picker.reset();
  }
  set_aside_.reset();
  hinter_.forget();
  player_.forget();
  hud_.hint.reset();
  turn_unchecked_ = true;
  idle_for_ = 0;
}

void Director::hear(const Session::Refused& updates) {
  queue_.answered();
  hud_.autoplay = false;
  notify(updates.reason);
}

/// A choice or reward that is open comes back, in the new words.
void Director::renew_picture() {
  hud_.picker.reset();
  set_aside_.reset();
  picture_.emplace(
      Writer{session_.seen().encounter().content(), options_.words, settings_.language});
  changed_ = true;
}

void Director::advance(Millis elapsed) {
  Animator& animator = feed_->animator();
  notice_left_ -= elapsed;
  idle_for_ = animator.busy() ? 0 : idle_for_ + elapsed;
  if (hud_.paused) {
    return;
  }
  const std::size_t behind =
      std::clamp<std::size_t>(animator.tree_count() - animator.current_tree(), 1, kFastestCatchUp);
  spare_ms_ += static_cast<double>(elapsed) * settings_.speed * static_cast<double>(behind);
  const auto whole = static_cast<Millis>(spare_ms_);
  spare_ms_ -= static_cast<double>(whole);
  changed_ = changed_ || animator.busy();
  animator.advance(whole);
  ambient_ += elapsed;
  feed_->forget_played();
}

void Director::act_when_idle() {
  follow_turn();
  consult_bots();
  if (const auto refusal = queue_.send_next(session_)) {
    notify(explain(*refusal));
  }
  take_news();
  feed_->animator().advance(0);
}

/// Shows the hand of a hero who can act, when the one shown cannot.
void Director::follow_turn() {
  if (!turn_unchecked_ || (idle_for_ < kHeroSwitchMs && session_.seen().encounter().seats() > 1 &&
                           session_.seen().choice() == nullptr)) {
    return;
  }
  turn_unchecked_ = false;
  for (int hero = 0; hero < session_.seen().encounter().seats() && !can_act(hero_); ++hero) {
    if (can_act(hero)) {
      grant(wish::ShowHero{hero});
    }
  }
}

void Director::consult_bots() {
  if (const auto hint = hinter_.take()) {
    show_hint(*hint);
  }
  if (const auto command = player_.take(); command && hud_.autoplay) {
    hero_ = command->hero;
    queue_.add(*command, session_.seen().turn());
  }
  if (session_.seen().choice() != nullptr ? queue_.holds_answer() : !queue_.commands().empty()) {
    return;
  }
  if (!hinter_.thinking() && std::exchange(wants_hint_, false) && can_act(hero_)) {
    hinter_.ask(session_.seen(), hero_);
  }
  for (int hero = 0; hud_.autoplay && hero < session_.seen().encounter().seats(); ++hero) {
    if (!player_.thinking() && can_act(hero)) {
      player_.ask(session_.seen(), hero);
    }
  }
}

/// Brings the HUD and the layout up to the present moment.
void Director::arrange() {
  feed_->redraw({ambient_, settings_.reduced_motion, settings_.language});
  log_.catch_up(feed_->animator(), writer());
  const Moment now = moment();
  hud_.queued = queue_.commands();
  hud_.in_control = session_.controls(hero_);
  hud_.can_undo = can_undo();
  hud_.speed = settings_.speed;
  hud_.notice_opacity = std::min(1.F, static_cast<float>(notice_left_) / kNoticeFadeMs);

  if (hud_.held) {
    hud_.held->targets = session_.seen().targets(hud_.held->card);
    if (!may_command() || now.shown().card(hud_.held->card)->zone != hud_.held->zone) {
      hud_.held.reset();
    }
  }
  open_due_picker();

  const Spot focus = hud_.focus;
  layout_ = picture_->lay_out(now, hud_);
  refocus(layout_, hud_);
  if (hud_.focus != focus) {
    layout_ = picture_->lay_out(now, hud_);
    changed_ = true;
  }
}

void Director::open_due_picker() {
  const Choice* choice = session_.seen().choice();
  const bool must_choose = choice != nullptr && !feed_->animator().busy() &&
                           !queue_.holds_answer() && !hud_.autoplay &&
                           session_.controls(choice->hero);
  if (hud_.picker || (!must_choose && !offer_)) {
    return;
  }
  hud_.picker = must_choose ? choice_picker(moment(), picture_->captions(), *choice)
                            : reward_picker(moment(), picture_->captions(), *offer_);
  hud_.held.reset();
  changed_ = true;
}

std::vector<view::SoundEvent> Director::take_sounds() {
  std::vector<view::SoundEvent> sounds = feed_->stage().take_sounds();
  if (shows_result(moment()) && !std::exchange(result_sounded_, true)) {
    if (const auto file = view::sound_named(options_.looks, to_string(moment().shown().outcome))) {
      sounds.push_back({*file});
    }
  }
  return sounds;
}

void Director::notify(std::string text) {
  constexpr Millis kLeastMs = 2200;
  constexpr Millis kMsPerByte = 35;
  notice_left_ = kLeastMs + kMsPerByte * std::ssize(text);
  hud_.notice = std::move(text);
  changed_ = true;
}

void Director::offer(Offer offer) {
  offer_ = std::move(offer);
  arrange();
}

bool Director::idle() const { return !feed_->animator().busy() && queue_.commands().empty(); }

bool Director::settled() const {
  const bool playing_itself = hud_.autoplay && session_.seen().outcome() == Outcome::ongoing;
  const bool waiting = queue_.commands().empty() || hud_.picker;
  return !feed_->animator().busy() && waiting && !moving_ && !turn_unchecked_ && !playing_itself &&
         !wants_hint_ && !hinter_.thinking();
}

}  // namespace cardtree::gui
