#include "view/workbench/editing/tracks.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "view/animation/effect_times.hpp"
#include "view/animation/playback.hpp"
#include "view/effects/effect_table.hpp"
#include "view/workbench/editing/handles.hpp"
#include "view/workbench/editing/items.hpp"

namespace cardtree::view {
namespace {

/// A number that a drag may change: the key's own, or `otherwise` if the key is absent.
std::optional<Millis> draggable_time(const Json& value, Millis otherwise) {
  return value.is_null() ? otherwise : value.integer();
}

/// The nth effect of a type that a part has of its own. Null if the effect is borrowed.
const Item* own_effect(const std::vector<Item>& items, const ItemRef& part, const EffectType& type,
                       std::size_t nth) {
  const auto found = std::ranges::find_if(items, [&](const Item& item) {
    return item.schema == &type.schema() && item.place == nth && item.holder() == part.path;
  });
  return found == items.end() ? nullptr : &*found;
}

}  // namespace

std::vector<EffectTrack> effect_tracks(const Animator& animator, ActionRef action) {
  const QueuedTree& queued = animator.playback().trees()[action.tree];
  const Timeline::Node& node = queued.timeline.nodes[action.node];
  if (node.part_count == 0) {
    return {};
  }
  const std::vector<Item> items = items_of(*node.animation);
  // By the effect's row of the table, which is null for the actor, and its place among its like.
  std::map<std::pair<const EffectType*, std::size_t>, EffectTrack> tracks;
  for (std::size_t place = node.first_part; place < node.first_part + node.part_count; ++place) {
    const AnimationTree::Step& step = queued.animations.steps[place];
    const Timeline::Part& times = queued.timeline.parts[place];
    const ItemRef part = part_ref(queued.timeline, action.node, times);
    if (const PartLook& look = *step.look; look.animates_actor()) {
      const bool own = times.source->find(look.clip.empty() ? "state" : "clip") != nullptr;
      tracks[{}].name = "actor";
      tracks[{}].bars.push_back(
          {times.start, times.end, look.clip.empty() ? look.state : look.clip, part, !own});
    }
    std::map<const EffectType*, std::size_t> seen;
    for (const PartEffect& effect : step.look->effects) {
      const std::size_t nth = seen[effect.type]++;
      EffectTrack& track = tracks[{effect.type, nth}];
      track.name = effect.type->name();
      const Item* own = own_effect(items, part, *effect.type, nth);
      for (const auto [start, ms] : spans_of(effect, step, times)) {
        EffectTrack::Bar bar{start, start + ms, "", part, true};
        if (own != nullptr) {
          const Json keys = own->object();
          bar = {start,
                 start + ms,
                 own->detail(),
                 own->ref,
                 false,
                 draggable_time(keys["at"], 0),
                 ms > 0 ? draggable_time(keys["ms"], ms) : std::nullopt,
                 step.ms};
        }
        track.bars.push_back(std::move(bar));
      }
    }
  }
  std::vector<EffectTrack> listed;
  listed.reserve(tracks.size());
  for (auto& [key, track] : tracks) {
    listed.push_back(std::move(track));
  }
  return listed;
}

}  // namespace cardtree::view
