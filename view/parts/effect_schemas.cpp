#include "view/parts/effect_schemas.hpp"

#include <deque>

#include "view/parts/effect.hpp"

namespace cardtree::view {
namespace {

class EffectTable {
 public:
  EffectTable() {
    add_tweens();
    add_pictures();
    add_signals();
  }

  std::vector<Key> keys;

 private:
  void add_tweens() {
    add("move", "a move", "Moves the unit.",
        {word_key("to", "Where to go.", kGoalWords),
         {"by", Form::real, "Pixels forwards and down, as [x, y].", Count::list},
         {"arc", Form::real, "The height of a hop."}});
    add("scale", "a scale", "Grows or squashes the unit.",
        {{"to", Form::real, "A factor, or [x, y].", Count::one_or_list, true}});
    add("turn", "a turn", "Leans the unit.",
        {{"to", Form::real, "Degrees, leaning forwards.", Count::one, true}});
    add("fade", "a fade", "Fades the unit.",
        {{"to", Form::real, "An opacity from 0 to 1.", Count::one, true}});
    add("flash", "a flash", "Floods the unit with a colour that dies away.", {color_});
  }

  void add_pictures() {
    const Key picture{"picture", Form::string, "A frame or clip, as name or sheet/name."};
    const Key spin{"spin", Form::real, "Degrees a second."};
    const Key place = word_key("place", "Where on the unit it is.", kPlaceWords);
    const Key offset{"offset", Form::real, "Pixels forwards and down, as [x, y].", Count::list};
    add("sprite", "a sprite", "Plays a picture over the unit.",
        {picture,
         size_,
         {"grow", Form::real, "Its size at the end, as a factor."},
         {"turn", Form::real, "Degrees."},
         spin,
         color_,
         place,
         offset});
    add("projectile", "a projectile", "Throws a picture from the source to each target.",
        {picture,
         size_,
         {"arc", Form::real, "The height of its flight."},
         spin,
         color_,
         {"trail", Form::boolean, "Whether sparks follow it."}});
    add("particles", "a burst of particles", "Emits particles from the unit.",
        {picture,
         {"count", Form::integer, "How many."},
         size_,
         {"speed", Form::real, "Pixels a second, at most."},
         {"angle", Form::real, "Degrees up from forwards."},
         {"spread", Form::real, "Degrees around that angle; 360 is all round."},
         {"gravity", Form::real, "Pixels a second gained downwards each second."},
         {"radius", Form::real, "How far from the place they may start."},
         spin,
         color_,
         place,
         offset});
  }

  void add_signals() {
    add("float", "a floating text", "Floats words or a number over the unit.",
        {{"text", Form::phrase, "What it says."},
         {"number", Form::string, "The name of one of the action's arguments or results."},
         color_,
         size_});
    add("badge", "a badge", "Raises the icon of the relic or status at work.", {size_});
    add("shake", "a shake", "Shakes the camera.", {{"strength", Form::real, "Pixels."}});
    add("sound", "a sound effect", "Plays a sound.",
        {{"name", Form::string, "A sound's id or file name.", Count::one, true},
         {"volume", Form::real, "A factor."},
         {"pitch", Form::real, "A factor."}});
  }

  void add(std::string_view key, std::string_view name, std::string_view doc,
           std::vector<Key> own) {
    own.push_back({"at", Form::any, R"(When it starts within the part: ms, "cue" or "show".)"});
    own.push_back({"ms", Form::integer, "Its length."});
    own.push_back(word_key("ease", "Its curve.", kEaseWords));
    own.push_back(word_key("on", "Whom it shows on.", kWhomWords));
    keys.push_back({.name = key,
                    .form = Form::object,
                    .doc = doc,
                    .count = Count::one_or_list,
                    .schema = &schemas_.emplace_back(Schema{name, std::move(own)}),
                    .shorthand = true});
  }

  Key color_{"color", Form::string, "#rgb, #rrggbb or #rrggbbaa."};
  Key size_{"size", Form::real, "Its longer side, in pixels."};
  std::deque<Schema> schemas_;
};

}  // namespace

Key word_key(std::string_view name, std::string_view doc, std::span<const std::string_view> words) {
  return {.name = name, .form = Form::word, .doc = doc, .words = {words.begin(), words.end()}};
}

const std::vector<Key>& effect_keys() {
  static const EffectTable table;
  return table.keys;
}

}  // namespace cardtree::view
