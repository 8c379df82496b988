#pragma once

#include "view/actors/actor.hpp"
#include "view/assets/assets.hpp"

namespace cardtree::view {

StateMachine read_machine(const Definition& definition, const Assets& assets, ValueReader& reader);

/// Reads every key of an actor that already has its sheet and machine.
void read_actor(const Json& body, Actor& actor, ValueReader& reader);

/// Warns of the clips that the actor's states need and its sheet lacks.
void check_clips(const Actor& actor, const Location& where, ValueReader& reader);

}  // namespace cardtree::view
