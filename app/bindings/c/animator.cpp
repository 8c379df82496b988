#include <fmt/core.h>

#include <algorithm>

#include "app/bindings/c/animator_object.hpp"
#include "app/bindings/c/errors.hpp"
#include "app/bindings/c/owned.hpp"
#include "app/bindings/c/state_json.hpp"
#include "cardtree/output.hpp"
#include "core/base/json_reader.hpp"
#include "core/output/write_tree.hpp"
#include "view/animation/timed_tree.hpp"

namespace cardtree::c_api {
namespace {

static_assert(static_cast<int>(Marker::Kind::node_start) == CARDTREE_NODE_START &&
              static_cast<int>(Marker::Kind::part_start) == CARDTREE_PART_START &&
              static_cast<int>(Marker::Kind::change) == CARDTREE_CHANGE &&
              static_cast<int>(Marker::Kind::cue) == CARDTREE_CUE &&
              static_cast<int>(Marker::Kind::node_end) == CARDTREE_NODE_END);

/// Idle loops start again after this long, so that no sum of times overflows.
constexpr Millis kIdlePeriod = Millis{1} << 31U;

Json part_for_host(const Timeline& timeline, std::uint32_t index) {
  const Timeline::Part& part = timeline.parts[index];
  Json json = view::timed_part(part);
  json.set("index", index);
  if (part.child != kNoNode) {
    json.set("child", part.child);
  }
  if (const Json* data = part.source->find("data")) {
    json.set("data", *data);
  }
  return json;
}

Json tree_for_host(const Animator& animator, std::size_t place, const Writer& writer) {
  const ActionTree& tree = animator.tree(place);
  const Timeline& timeline = animator.timeline(place);
  require_stack_for(tree);
  const auto note_node = [&](NodeIndex node, Json& json) {
    view::add_node_times(json, timeline, node);
    Json& parts = json.set("parts", Json::array());
    for (std::uint32_t part = 0; part < timeline.nodes[node].part_count; ++part) {
      parts.push(part_for_host(timeline, timeline.nodes[node].first_part + part));
    }
    if (const Text line = writer.log_line(tree, node, animator.after(place)); !line.empty()) {
      json.set("log", to_string(line));
    }
  };
  const auto note_change = [&](std::size_t change, Json& json) {
    view::add_change_time(json, timeline, change);
  };
  Json json = to_json(tree, {.node = note_node, .change = note_change});
  json.set("clock_ms", animator.start_of(place));
  return json;
}

cardtree_marker c_marker(const Animator& animator, const Marker& marker, Parcel& parcel) {
  const ActionTree& tree = animator.tree(marker.tree);
  const Timeline& timeline = animator.timeline(marker.tree);
  const Millis start = animator.start_of(marker.tree);
  cardtree_marker result{.at_ms = marker.at,
                         .end_ms = start + timeline.nodes[marker.node].end,
                         .kind = static_cast<int32_t>(marker.kind),
                         .tree = static_cast<int32_t>(marker.tree),
                         .node = static_cast<int32_t>(marker.node),
                         .index = static_cast<int32_t>(marker.index),
                         .action = parcel.add_text(tree.nodes[marker.node].action->full_id),
                         .part = ""};
  Json json = Json::object();
  view::add_node_times(json.set("node", output::node_json(tree, marker.node)), timeline,
                       marker.node);
  if (marker.kind == Marker::Kind::change) {
    result.end_ms = marker.at;
    view::add_change_time(
        json.set("change", output::change_json(tree.changes[marker.index], marker.index)), timeline,
        marker.index);
  } else if (marker.kind == Marker::Kind::part_start || marker.kind == Marker::Kind::cue) {
    const Timeline::Part& part = timeline.parts[marker.index];
    result.end_ms = start + part.end;
    result.part = parcel.add_text(std::string{part.name});
    json.set("part", part_for_host(timeline, marker.index));
  }
  result.json = parcel.add_text(to_string(json));
  return result;
}

cardtree_sound c_sound(const StagePlayer::Sound& sound, Parcel& parcel) {
  return {parcel.add_text(display_name(sound.file)), sound.volume, sound.pitch, sound.pan,
          static_cast<int32_t>(sound.fade)};
}

const cardtree_tick* give_tick(AnimatorObject& object, const std::vector<Marker>& passed) {
  const Animator& animator = object.animator;
  Parcel parcel;
  std::vector<cardtree_marker> markers;
  markers.reserve(passed.size());
  for (const Marker& marker : passed) {
    markers.push_back(c_marker(animator, marker, parcel));
  }
  std::vector<cardtree_sound> sounds;
  for (const StagePlayer::Sound& sound : object.stage.take_sounds()) {
    sounds.push_back(c_sound(sound, parcel));
  }
  const auto c_loop = [&](const std::optional<StagePlayer::Sound>& loop) {
    return loop ? parcel.add(c_sound(*loop, parcel)) : nullptr;
  };
  const std::size_t ended = animator.busy() ? animator.current_tree() : animator.tree_count();
  const cardtree_tick tick{.now_ms = animator.now(),
                           .end_ms = animator.end(),
                           .trees = static_cast<int32_t>(animator.tree_count()),
                           .trees_ended = static_cast<int32_t>(ended),
                           .marker_count = static_cast<int32_t>(markers.size()),
                           .sound_count = static_cast<int32_t>(sounds.size()),
                           .markers = parcel.add_list(std::move(markers)),
                           .sounds = parcel.add_list(std::move(sounds)),
                           .music = c_loop(object.stage.music()),
                           .ambience = c_loop(object.stage.ambience())};
  return std::move(parcel).give(tick);
}

}  // namespace
}  // namespace cardtree::c_api

using namespace cardtree;
using namespace cardtree::c_api;

cardtree_status cardtree_animator_new(cardtree_battle* battle, int32_t viewer,
                                      cardtree_animator** out) {
  return giving(__func__, out, [&] {
    const auto followed = object_of<BattleObject>(battle);
    const Locked<BattleObject> locked{followed};
    locked->check_viewer(viewer);
    return give_handle(
        std::make_shared<AnimatorObject>(followed, locked->recording().opening(), viewer));
  });
}

cardtree_status cardtree_animator_advance(cardtree_animator* animator, int64_t elapsed_ms,
                                          const cardtree_tick** out) {
  return giving(__func__, out, [&] {
    const Locked<AnimatorObject> object{animator};
    if (elapsed_ms < 0) {
      misuse("'elapsed_ms' is below 0; to go back, seek");
    }
    object->catch_up();
    object->idle_time = (object->idle_time + elapsed_ms % kIdlePeriod) % kIdlePeriod;
    return give_tick(*object, object->animator.advance(elapsed_ms));
  });
}

cardtree_status cardtree_animator_seek(cardtree_animator* animator, int64_t time_ms) {
  return guarded(__func__, [&] {
    const Locked<AnimatorObject> object{animator};
    if (time_ms < 0) {
      misuse("'time_ms' is below 0");
    }
    object->catch_up();
    if (time_ms >= object->animator.end()) {
      object->animator.skip();
    } else {
      object->animator.seek(time_ms);
    }
  });
}

cardtree_status cardtree_animator_shown(cardtree_animator* animator, const char** out) {
  return giving(__func__, out, [&] {
    const Locked<AnimatorObject> object{animator};
    return give_json(shown_json(object->animator.shown(), object->encounter));
  });
}

cardtree_status cardtree_animator_tree(cardtree_animator* animator, int32_t tree,
                                       const char* language, const char** out) {
  return giving(__func__, out, [&] {
    const Locked<AnimatorObject> object{animator};
    object->catch_up();
    const std::size_t trees = object->animator.tree_count();
    if (tree < 0 || static_cast<std::size_t>(tree) >= trees) {
      misuse(fmt::format("there is no tree {}; the trees so far are 0 to {}", tree, trees - 1));
    }
    return give_json(tree_for_host(object->animator, static_cast<std::size_t>(tree),
                                   object->battle->writer(language)));
  });
}
