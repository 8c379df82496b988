#include "view/theme/theme_schema.hpp"

#include <span>
#include <utility>
#include <vector>

#include "view/theme/theme.hpp"

namespace cardtree::view {
namespace {

Key styled_key(std::string_view name, std::string_view doc, const Schema& schema,
               Count count = Count::one) {
  return {.name = name, .form = Form::object, .doc = doc, .count = count, .schema = &schema};
}

/// An object, or `false`.
Key hideable_key(std::string_view name, std::string_view doc, const Schema& schema,
                 Count count = Count::one) {
  Key key = styled_key(name, doc, schema, count);
  key.shorthand = true;
  return key;
}

Key one_of_key(std::string_view name, std::string_view doc, std::span<const std::string_view> words,
               Count count = Count::one) {
  return {.name = name,
          .form = Form::word,
          .doc = doc,
          .count = count,
          .words = {words.begin(), words.end()}};
}

Key numbers_key(std::string_view name, std::string_view doc) {
  return {name, Form::real, doc, Count::list};
}

Schema extended(std::string_view name, Schema schema, const std::vector<Key>& more) {
  schema.name = name;
  schema.keys.insert(schema.keys.end(), more.begin(), more.end());
  return schema;
}

const Schema& plate_schema() {
  static const Schema shape{
      "a shape",
      {{"fill", Form::string, "The box's colour."},
       {"to", Form::string, "Its colour at the bottom, for a gradient."},
       {"radius", Form::real, "Of its corners."},
       {"border", Form::real, "The width of a line inside its edge."},
       {"line", Form::string, "That line's colour."},
       {"blur", Form::real, "The width over which its edge fades."},
       {"picture", Form::string, R"(A picture to draw in place of the box, or "none".)"},
       {"slice", Form::real,
        "The picture's borders that do not stretch: one, or [left, top, right, bottom].",
        Count::one_or_list},
       {"scale", Form::real, "How large those borders are drawn, as a factor."},
       one_of_key("fit", "How a picture with no slice fills the shape.", kFitWords),
       {"color", Form::string, "A colour to multiply the picture by."},
       {"flash", Form::string, "A colour to paint over the picture, as far as it is opaque."},
       numbers_key("anchor", "Where its middle lies, as a fraction [x, y] of the plate."),
       numbers_key("size", "Its [width, height]; 0 is the plate's own."),
       {"grow", Form::real, "How far it reaches out on each side: one number, or [x, y].",
        Count::one_or_list},
       numbers_key("move", "An offset, [x, y]."),
       {"turn", Form::real, "Degrees clockwise."}}};
  static const Schema plate =
      extended("a plate", shape,
               {{"like", Form::string, "The plate whose keys it starts from."},
                styled_key("under", "Shapes to draw before it.", shape, Count::list),
                styled_key("over", "Shapes to draw after it.", shape, Count::list)});
  return plate;
}

const Schema& label_schema() {
  static const Schema schema{"a label",
                             {{"size", Form::real, "The size of its letters."},
                              {"color", Form::string, "Their colour."},
                              {"outline", Form::string, "The colour that is drawn round them."},
                              one_of_key("font", "Which of the theme's fonts.", kFontRoleWords),
                              {"like", Form::string, "The label whose keys it starts from."}}};
  return schema;
}

Key colors_key() { return {"colors", Form::string, "Colours by name.", Count::by_name}; }

const Schema& card_frame_schema() {
  static const Schema part = extended(
      "a part of a card", label_schema(),
      {numbers_key("at", "Its [x, y, width, height] on a card of 156 by 218."),
       numbers_key("at_without_cost", "Where the name is centred on a card that has no cost."),
       hideable_key("plate", "Behind its words, or over the picture.", plate_schema()),
       one_of_key("align", "Where its words lie.", kLabelAlignWords),
       {"short_size", Form::real, "The size of a text that is short."}});
  const auto plate = [](std::string_view name, std::string_view doc) {
    return hideable_key(name, doc, plate_schema());
  };
  static const Schema schema{
      "a card's frame",
      {{"tint", Form::string, "The tint of its plates and labels."},
       colors_key(),
       plate("shadow", "Behind the card."),
       plate("glow", "Round a card that can be played or is picked. The tint says which."),
       plate("body", "The card itself."),
       hideable_key("text_box", "A plate behind the text.", part),
       plate("emblem", "Behind an icon that stands in for the picture."),
       plate("no_picture", "Stands in for the picture where there is no icon either."),
       hideable_key("picture", "The picture.", part),
       plate("frame", "Over the body and the picture, and under the words."),
       hideable_key("type", "The name of the card's type.", part),
       hideable_key("name", "The card's name.", part),
       hideable_key("cost", "The cost. Its tint is the resource's colour.", part),
       plate("other_cost", "The cost's plate for a resource that is not a main one."),
       hideable_key("text", "The card's text.", part),
       hideable_key("flavor", "The flavour text. With no place, it follows the text.", part),
       plate("wash", "Covers the card with the tint, for a flash or to dim it."),
       plate("back", "The card's back.")}};
  return schema;
}

Key role_key(std::string_view name, std::string_view doc) {
  return {.name = name, .form = Form::id, .doc = doc, .section = theme_role_section(name)};
}

struct TableSchemas {
  Schema roles{"a theme's roles",
               {
#define CARDTREE_ROLE(name, doc) role_key(#name, doc),
#include "view/theme/theme_table.hpp"
               }};
  Schema places{"a theme's places",
                {
#define CARDTREE_PLACE(name, doc) Key{#name, Form::any, doc},
#include "view/theme/theme_table.hpp"
                }};
  Schema plates{"a theme's plates",
                {
#define CARDTREE_PLATE(name, doc) hideable_key(#name, doc, plate_schema()),
#include "view/theme/theme_table.hpp"
                }};
  Schema labels{"a theme's labels",
                {
#define CARDTREE_LABEL(name, doc) styled_key(#name, doc, label_schema()),
#include "view/theme/theme_table.hpp"
                }};
};

}  // namespace

Section theme_role_section(std::string_view role) {
  return role == "energy" || role == "money" ? Section::variables : Section::zones;
}

const Schema& theme_schema() {
  static const TableSchemas tables;
  static const Schema font{
      "a font",
      {{"file", Form::string, "A TrueType or OpenType file.", Count::one, true},
       {"index", Form::integer, "Which font of a collection, from 0."},
       {"languages", Form::string, "The languages that it is for; in others it is tried last.",
        Count::one_or_list}}};
  const auto font_key = [](std::string_view name, std::string_view doc) {
    Key key = styled_key(name, doc, font, Count::one_or_list);
    key.shorthand = true;
    return key;
  };
  static const Schema fonts{
      "a theme's fonts",
      {font_key("body", "The font files for text, the first choice first."),
       font_key("title", "The font files for headings."),
       font_key("fallback", "Font files for the characters that the others lack.")}};
  static const Schema aids{"a theme's aids",
                           {{"hint", Form::boolean, "Whether the player can ask for a hint."},
                            {"autoplay", Form::boolean, "Whether the player can let a bot play."},
                            {"undo", Form::boolean, "Whether the player can take a play back."},
                            {"report", Form::boolean, "Whether the player can write a bug report."},
                            {"workbench", Form::boolean, "Whether the player can open it."}}};
  static const Schema menu{
      "a theme's menu",
      {{"entries", Form::string,
        R"(Ids of runs, gauntlets and battles; "runs", "gauntlets" or "battles" for all of a kind.)",
        Count::list},
       one_of_key("buttons", "The buttons under the entries.", kMenuButtonWords, Count::list),
       {"logo", Form::string, "A picture to show in place of the title."}}};
  static const Schema hand{
      "a theme's hand",
      {{"centre", Form::real, "Where across the stage a small hand lies."},
       {"scale", Form::real, "The size of its cards, as a factor."},
       {"gap", Form::real, "The room between two cards; below 0 they overlap."},
       {"curve", Form::real, "How far it fans out; 0 is a straight row."},
       numbers_key("played_at", "Where a card waits while it resolves."),
       {"played_scale", Form::real, "Its size there, as a factor."}}};
  static const Schema pile{"a pile",
                           {numbers_key("at", "Its [x, y, width, height]."),
                            {"icon", Form::string, "Its picture."},
                            {"always", Form::boolean, "Whether it is shown while it is empty."}}};
  static const Schema resource{
      "a resource",
      {numbers_key("at", "Its [x, y, width, height]."),
       {"icon", Form::string, "The picture of a main resource."},
       {"color", Form::string, "The tint of its plate, and of the costs that it pays."},
       {"main", Form::boolean, "Whether it is a number on an icon, which cards need not name."}}};
  const Schema& frame = card_frame_schema();
  static const Schema schema{
      "a theme",
      {{"title", Form::phrase, "The game's name, on the title screen and the window."},
       {"icon", Form::string, "The window's icon: a picture."},
       styled_key("fonts", "Font files from the pack's folder, by role.", fonts),
       colors_key(),
       {"roundness", Form::real, "A factor for every corner's radius; 0 makes all square."},
       styled_key("aids", "The help that a player gets.", aids),
       styled_key("menu", "What the title screen lists.", menu),
       styled_key("roles", "The zones and variables that the HUD treats specially.", tables.roles),
       styled_key("places", "Where widgets lie: [x, y, width, height].", tables.places),
       styled_key("hand", "How the hand is laid out.", hand),
       hideable_key("piles", "Piles by their zone's id; false hides one.", pile, Count::by_name),
       hideable_key("resources", "Resources by their variable's id; false hides one.", resource,
                    Count::by_name),
       styled_key("plates", "What is drawn behind or over each thing.", tables.plates),
       styled_key("labels", "How each thing's words are set.", tables.labels),
       styled_key("card", "The frame of every card.", frame),
       styled_key("by_type", "Changes to it, by card type.", frame, Count::by_name),
       styled_key("by_keyword", "Changes to it, by a keyword such as a rarity.", frame,
                  Count::by_name),
       styled_key("by_card", "Changes to it, by card.", frame, Count::by_name)}};
  return schema;
}

const Schema& theme_file_schema() {
  static const Schema schema{"a theme's file",
                             {{"$schema", Form::string, "For editors."},
                              styled_key("theme", "What differs from std's.", theme_schema())}};
  return schema;
}

}  // namespace cardtree::view
