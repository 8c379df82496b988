#include "view/ui/battle/hero_selector.hpp"

#include <algorithm>
#include <cassert>

namespace cardtree::gui {
namespace {

/// A switch waits this long, so that a double click on End Turn does not reach the next hero.
constexpr Millis kHeroSwitchMs = 350;

}  // namespace

bool can_act(const Session& session, int hero) {
  return session.controls(hero) && !session.seen().legal_commands(hero).empty();
}

HeroSelector::HeroSelector(const Session& session, int otherwise)
    : session_(session), hero_(std::clamp(otherwise, 0, seats() - 1)) {
  for (int hero = seats() - 1; hero >= 0; --hero) {
    hero_ = session.controls(hero) ? hero : hero_;
  }
}

bool HeroSelector::is_on_own_side(int seat) const {
  const Encounter& encounter = session_.seen().encounter();
  return seat >= 0 && seat < seats() && encounter.seat(seat).side == encounter.seat(hero_).side;
}

int HeroSelector::next() const {
  int seat = (hero_ + 1) % seats();
  while (session_.controls(hero_) && !is_on_own_side(seat)) {
    seat = (seat + 1) % seats();
  }
  return seat;
}

bool HeroSelector::select(int hero) {
  assert(hero >= 0);
  if (hero == hero_ || hero >= seats()) {
    return false;
  }
  hero_ = hero;
  return true;
}

bool HeroSelector::may_command(const Animator& animator) const {
  const Snapshot& latest =
      animator.tree_count() == 0 ? animator.shown() : animator.after(animator.tree_count() - 1);
  const UnitId seat = session_.seen().encounter().seat(hero_);
  const auto has_turn = [&](const Snapshot& state) {
    return state.unit(seat) != nullptr && !state.unit(seat)->ended;
  };
  return session_.controls(hero_) && latest.outcome == Outcome::ongoing &&
         latest.turn == animator.shown().turn && has_turn(latest) && has_turn(animator.shown());
}

void HeroSelector::on_reset() {
  hero_ = std::min(hero_, seats() - 1);
  check_due_ = true;
}

void HeroSelector::on_played() {
  check_due_ = true;
  idle_for_ = 0;
}

std::optional<int> HeroSelector::take_switch() {
  const bool too_soon =
      idle_for_ < kHeroSwitchMs && seats() > 1 && session_.seen().choice() == nullptr;
  if (!check_due_ || too_soon) {
    return std::nullopt;
  }
  check_due_ = false;
  if (can_act(session_, hero_)) {
    return std::nullopt;
  }
  for (int hero = 0; hero < seats(); ++hero) {
    if (can_act(session_, hero)) {
      return hero;
    }
  }
  return std::nullopt;
}

}  // namespace cardtree::gui
