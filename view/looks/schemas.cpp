#include "view/looks/schemas.hpp"

#include "view/actors/state_machine.hpp"
#include "view/effects/effect_table.hpp"
#include "view/looks/catalog.hpp"
#include "view/parts/animation.hpp"

namespace cardtree::view {
namespace {

Key nested_key(std::string_view name, std::string_view doc, const Schema& schema,
               Count count = Count::one) {
  return {.name = name, .form = Form::object, .doc = doc, .count = count, .schema = &schema};
}

/// The key, taking an expression as well as a number.
Key computed_key(Key key) {
  key.computed = true;
  return key;
}

Key animation_key(std::string_view name, std::string_view doc) {
  return {.name = name, .form = Form::id, .doc = doc, .section = Section::animations};
}

Key game_data_key() {
  return {"data", Form::any,
          "Anything, for a game with its own renderer. The engine never reads it."};
}

const Schema& part_schema() {
  static const Schema schema = [] {
    Schema part{
        "a part",
        {{"name", Form::string,
          "Its label. A part that draws nothing looks like std's of that name."},
         computed_key({"ms", Form::integer, "Its length."}),
         {"cue", Form::any, R"(When, within it, children start: ms, a rising list, or "clip".)"},
         computed_key({"show", Form::integer, "When, within it, the action's own changes appear."}),
         computed_key(
             {"stagger", Form::integer, "The ms between children's starts; 0 is all together."}),
         {"hold", Form::boolean, "Whether the next part waits for this one's children."},
         {"repeat", Form::any, R"(A count, "each_hit" or "each_child".)"},
         {"like", Form::string, "The name of one of std's parts, whose look it takes."},
         word_key("on", "Whom it shows on.", kShowOnWords),
         {"state", Form::string, "The state that it asks of the actor."},
         {"clip", Form::string, "A clip that the actor plays once."},
         {"flip", Form::boolean, "Whether the actor faces the other way meanwhile."},
         game_data_key()}};
    for (const EffectType& type : effect_types()) {
      part.keys.push_back(type.key());
    }
    return part;
  }();
  return schema;
}

const Schema& animation_schema() {
  static const Key parts =
      nested_key("parts", "What it plays, in order.", part_schema(), Count::list);
  static const Schema variant{
      "a variant",
      {parts,
       computed_key({"weight", Form::real, "Its share of the pick."}),
       word_key("when", "What must be so of the action.", kCircumstanceWords),
       {"if", Form::expression, "A condition about the action, such as event.felled."},
       {.name = "does",
        .form = Form::id,
        .doc = "Actions, one of which must be among the node's own effects.",
        .count = Count::one_or_list,
        .section = Section::actions}}};
  static const Schema schema{
      "an animation",
      {parts,
       nested_key("variants", "Lists of parts to pick from.", variant, Count::list),
       {"numbers", Form::boolean, "Whether the action's changes float their own numbers."}}};
  return schema;
}

const Schema& actor_schema() {
  static const Schema schema{
      "an actor",
      {{"sheet", Form::string, "A sheet's id or file name."},
       {.name = "machine",
        .form = Form::id,
        .doc = "Its state machine.",
        .section = Section::state_machines},
       {"clips", Form::any, "The clip, or a list of tracks, for each state.", Count::by_name},
       {"scale", Form::real, "Its size on the stage, as a factor."},
       {"anchor", Form::real, "Its feet, as a fraction [x, y] of the frame.", Count::list},
       {"flip", Form::boolean, "Whether the art faces left."},
       {"tint", Form::string, "A colour to multiply it by."},
       {"opacity", Form::real, "From 0 to 1."},
       {"size", Form::real, "Its body's [width, height] in the sheet's pixels.", Count::list},
       {"sockets", Form::any,
        "Named points in a frame's pixels: [x, y], a list of those, or either by clip.",
        Count::by_name},
       {"ranged", Form::boolean, "Whether std's attacks shoot instead of closing in."}}};
  return schema;
}

Schema state_effects_schema(std::string_view name, std::vector<Key> keys) {
  for (const EffectType& type : effect_types()) {
    if (type.options().in_states) {
      keys.push_back(type.key());
    }
  }
  return {name, std::move(keys)};
}

const Schema& machine_schema() {
  static const Schema once = state_effects_schema("a state's effects", {});
  static const Schema update = state_effects_schema(
      "a state's update", {{"every", Form::integer, "The ms between rounds.", Count::one, true}});
  static const Schema state{
      "a state",
      {{"clip", Form::string, "Its clip, or a list of tracks.", Count::one_or_list},
       {"loop", Form::boolean, "Whether it lasts as long as the part that asked for it."},
       word_key("when", "Makes it a state of rest.", kRestWords),
       {"priority", Form::integer, "It interrupts states of the same or a lower priority."},
       {"restart", Form::boolean, "Whether asking for it again leaves and re-enters it."},
       {"min_ms", Form::integer, "The least time in it, unless a higher priority interrupts."},
       {"fade_ms", Form::integer, "The cross-fade into it."},
       nested_key("enter", "Effects on entering it.", once),
       nested_key("update", "Effects repeated while in it.", update),
       nested_key("exit", "Effects on leaving it.", once)}};
  static const Schema schema{
      "a state machine",
      {{"states", Form::object, "States by name.", Count::by_name, true, &state},
       {"transitions", Form::any, R"(For each state, those that may follow it; "*" is all.)",
        Count::by_name, true}}};
  return schema;
}

const Schema& sheet_schema() {
  static const Schema clip{
      "a clip",
      {{"frames", Form::any, "Names of frames, or their places from 0.", Count::list},
       {"fps", Form::real, "Frames a second."},
       {"loop", Form::boolean, "Whether it starts again at its end."},
       {"cue", Form::integer, "Its hit moments, in ms.", Count::one_or_list},
       {"cue_frames", Form::integer, "Its hit moments, as places in it.", Count::one_or_list},
       {"motion", Form::real, "Pixels a second that it carries the sprite.", Count::list}}};
  static const Schema schema{
      "a sheet",
      {{"file", Form::string, "The export or image, from the pack's folder."},
       {"grid", Form::integer, "The [width, height] of a plain image's cells.", Count::list},
       {"smooth", Form::boolean, "False for pixel art."},
       {"premultiplied", Form::boolean, "True if its colours are already multiplied by alpha."},
       nested_key("clips", "Clips by name.", clip, Count::by_name)}};
  return schema;
}

const Schema& sound_schema() {
  const auto use_key = [](std::string_view name, std::string_view doc) {
    Key key = word_key(name, doc, kSoundtrackUseWords);
    key.count = Count::one_or_list;
    return key;
  };
  static const Schema schema{
      "a sound",
      {{"file", Form::string,
        "A WAV or Ogg Vorbis file from the pack's folder, or several to pick from.",
        Count::one_or_list},
       {"volume", Form::real, "A factor."},
       {"pitch", Form::real, "A factor."},
       {"vary", Form::real, "The most semitones that its pitch is up or down by chance."},
       use_key("music_for", "Where it is the music, unless a battle names another."),
       use_key("ambience_for", "Where it is the ambience, unless a battle names another.")}};
  return schema;
}

}  // namespace

const Schema* view_schema_of(Section section) {
  switch (section) {
    case Section::animations:
      return &animation_schema();
    case Section::actors:
      return &actor_schema();
    case Section::state_machines:
      return &machine_schema();
    case Section::sheets:
      return &sheet_schema();
    case Section::sounds:
      return &sound_schema();
    default:
      return nullptr;
  }
}

const Schema& look_schema() {
  static const Schema schema{
      "a look",
      {{"actor", Form::string, "A unit's actor or sheet."},
       {"scale", Form::real, "A unit's size, as a factor of its actor's."},
       {"tint", Form::string, "The colour of a unit, a status's owner or a card type's frame."},
       {"aura", Form::string, "The colour that glows behind a status's owner."},
       {"picture", Form::string, "The picture of a card or a room."},
       {"flavor", Form::phrase, "A card's flavour text, which says nothing of its rules."},
       {"icon", Form::string, "The icon of a relic, potion, status, variable or room."},
       {"background", Form::string, "The picture behind a battle, a room, an act or a run."},
       word_key("board", "How a battle's board is drawn.", kBoardStyleWords),
       animation_key("hit", "A unit's own animation for being hit."),
       animation_key("die", "A unit's own animation for dying."),
       {"music", Form::string, R"(A battle's music: a sound, or "none".)"},
       {"ambience", Form::string, R"(A battle's ambience: a sound, or "none".)"},
       {"order", Form::real, "Its place in menus; lower comes first."},
       game_data_key()}};
  return schema;
}

}  // namespace cardtree::view
