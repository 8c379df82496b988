#include "cardtree/native_effect.hpp"
#include "view/stage/stage.hpp"

namespace cardtree {

EffectPlayer::EffectPlayer(const Animator& animator)
    : stage_(std::make_unique<view::Stage>(animator)) {}
EffectPlayer::EffectPlayer(EffectPlayer&& other) noexcept = default;
EffectPlayer& EffectPlayer::operator=(EffectPlayer&& other) noexcept = default;
EffectPlayer::~EffectPlayer() = default;

void EffectPlayer::draw() { stage_->draw_native_effects(); }

}  // namespace cardtree
