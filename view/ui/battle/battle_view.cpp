#include "view/ui/battle/battle_view.hpp"

#include <algorithm>

#include "view/animation/playback.hpp"
#include "view/looks/art.hpp"
#include "view/ui/hud/sides.hpp"

namespace cardtree::gui {
namespace {

/// A screen that is n trees behind plays n times as fast, up to this.
constexpr std::size_t kFastestCatchUp = 8;
/// The music makes way for the sound of a win or a loss.
constexpr Millis kResultFadeMs = 400;

}  // namespace

void BattleView::reset(const Battle& battle, const Session::Reset& update,
                       const std::string& language) {
  if (player_) {
    log_.finish(animator(), cache().writer());
  }
  if (update.past) {
    left_by_step_ = view::left_behind_by(*update.past, looks_);
  } else if (update.undone && !left_by_step_.empty()) {
    left_by_step_.pop_back();
  } else {
    left_by_step_.clear();
  }
  start_at(battle, update.snapshot, language);
  result_sounded_ = false;
}

void BattleView::set_looks(const Looks& looks, const Battle& battle, const std::string& language) {
  log_.finish(animator(), cache().writer());
  earlier_looks_.push_back(std::exchange(looks_, looks));
  start_at(battle, battle.snapshot(), language);
}

void BattleView::start_at(const Battle& battle, const Snapshot& snapshot,
                          const std::string& language) {
  const view::LeftBehind left = left_by_step_.empty() ? view::LeftBehind{} : left_by_step_.back();
  player_.emplace(looks_, battle, snapshot, left.background);
  earlier_soundtrack_ = left.soundtrack;
  warnings_taken_ = 0;
  player_->redraw({});
  set_language(battle, language);
}

void BattleView::push(ActionTree tree, const Battle& after) {
  player_->push(std::move(tree), after);
  view::add_step(left_by_step_, animator().playback().trees().back());
}

void BattleView::set_language(const Battle& battle, const std::string& language) {
  const bool is_another = painter_ && cache().writer().language() != language;
  painter_.emplace(Writer{battle.encounter().content(), words_, language});
  if (is_another) {
    log_.reword(cache().writer());
  }
}

void BattleView::advance(Millis elapsed, float speed) {
  const std::size_t behind = std::clamp<std::size_t>(
      animator().tree_count() - animator().current_tree(), 1, kFastestCatchUp);
  spare_ms_ += static_cast<double>(elapsed) * speed * static_cast<double>(behind);
  const auto whole = static_cast<Millis>(spare_ms_);
  spare_ms_ -= static_cast<double>(whole);
  animator().advance(whole);
  ambient_ += elapsed;
  player_->forget_played();
}

void BattleView::refresh(const Settings& settings, Side own) {
  player_->redraw({ambient_, settings.reduced_motion, &cache().writer(), own});
  log_.catch_up(animator(), cache().writer());
}

bool BattleView::ease_cards(Millis elapsed, bool reduced_motion) {
  eased_ = layout_;
  return !reduced_motion && easer_.ease(eased_, elapsed);
}

std::vector<view::SoundEvent> BattleView::take_sounds(int hero) {
  std::vector<view::SoundEvent> sounds = player_->stage().take_sounds();
  for (view::SoundEvent& sound : sounds) {
    sound.pan = scene(hero).stage.mirrored ? -sound.pan : sound.pan;
  }
  result_sounded_ = result_sounded_ && animator().shown().outcome != Outcome::ongoing;
  if (shows_result(scene(0)) && !std::exchange(result_sounded_, true)) {
    if (const auto file = view::sound_named(looks_, to_string(own_outcome(scene(hero))))) {
      sounds.push_back({*file});
    }
  }
  return sounds;
}

view::Soundtrack BattleView::soundtrack() const {
  view::Soundtrack playing = animator().playback().soundtrack(earlier_soundtrack_);
  if (shows_result(scene(0))) {
    playing.music = view::Loop{.fade = kResultFadeMs};
  }
  return playing;
}

std::span<const Diagnostic> BattleView::take_warnings() {
  const Diagnostics& all = animator().warnings();
  return std::span{all}.subspan(std::exchange(warnings_taken_, all.size()));
}

}  // namespace cardtree::gui
