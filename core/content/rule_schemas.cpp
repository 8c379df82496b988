#include "core/content/rule_schemas.hpp"

namespace cardtree {
namespace {

using Keys = std::vector<Key>;

Keys operator+(Keys left, const Keys& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

Key id_key(std::string_view name, Section section, std::string_view doc, Count count = Count::one) {
  return {.name = name, .form = Form::id, .doc = doc, .count = count, .section = section};
}

Key word_key(std::string_view name, std::vector<std::string_view> words, std::string_view doc) {
  return {.name = name, .form = Form::word, .doc = doc, .words = std::move(words)};
}

Key object_key(std::string_view name, const Schema& schema, Count count, std::string_view doc) {
  return {.name = name, .form = Form::object, .doc = doc, .count = count, .schema = &schema};
}

Key required(Key key) {
  key.required = true;
  return key;
}

Key by_name(Key key) {
  key.count = Count::by_name;
  return key;
}

Key with_shorthand(Key key) {
  key.shorthand = true;
  return key;
}

/// Every schema of the rules sections, each after those that it holds.
struct RuleSchemas {
  Keys described{
      {"name", Form::phrase, "What players call it."},
      {"text", Form::phrase, "A template that replaces the generated text."},
      id_key("animation", Section::animations, "Plays on its cast or trigger."),
      {"look", Form::any, "Its picture, actor and other looks."},
  };
  Key effects{"effects", Form::effects, "What it does, in order."};
  Key fixed{"fixed", Form::boolean, "Work its amounts out from the state when it was cast."};
  Key zones = id_key("zones", Section::zones, "Where a card's rules are active, or \"any\".",
                     Count::one_or_list);

  Key visible_to = word_key("visible_to", {"everyone", "side", "owner", "nobody"}, "Who sees it.");
  Key visibilities = by_name(word_key("visible_to", visible_to.words,
                                      "Who sees each zone, variable, ZONE.order or intent."));
  Key sees = by_name(word_key("sees", {"owner", "allies", "enemies", "units"},
                              "Whose zone, variable, ZONE.order or intent its holder sees."));

  Keys any_rule{
      {"if", Form::expression, "A condition, tested when the event fires."},
      {"priority", Form::integer, "Higher goes first."},
      {"anyone", Form::boolean, "Also hear a phase that is aimed at another unit."},
      zones,
  };
  Keys rationed{
      {"limit", Form::integer, "The most times that it fires in a battle, turn or run."},
      {"every", Form::integer, "Fire only on each nth match."},
      word_key("per", {"battle", "turn", "run"}, "The span over which limit and every count."),
      {"cooldown", Form::integer, "Turns that must begin before it fires again."},
  };
  Schema trigger{
      "a trigger",
      Keys{id_key("after", Section::actions, "The action that it follows.", Count::one_or_list),
           id_key("before", Section::actions, "The action that it precedes.", Count::one_or_list),
           required(effects),
           {"defer", Form::boolean, "Wait until the end of the card play or phase."},
           {"final", Form::boolean, "Run even if the battle is ending or its owner has fallen."}} +
          any_rule + rationed};
  Key hooked = required(
      id_key("on", Section::actions, "The action or value that it changes.", Count::one_or_list));
  Schema modifier{"a modifier",
                  Keys{hooked,
                       {"param", Form::string, "The parameter to change; by default the first."},
                       {"add", Form::expression, "Added at stage 100."},
                       {"multiply", Form::expression, "A factor, at stage 200."},
                       {"set", Form::expression, "A new value, at stage 300."},
                       {"at_least", Form::expression, "A lower bound, at stage 400."},
                       {"at_most", Form::expression, "An upper bound, at stage 500."},
                       {"stage", Form::integer, "Another stage. Lower goes first."}} +
                      any_rule};
  Schema replacement{
      "a replacement",
      Keys{hooked, effects, {"redirect", Form::expression, "The unit that the action goes to."}} +
          any_rule + rationed};
  Keys rules{
      object_key("triggers", trigger, Count::list, "Reactions to actions."),
      object_key("modifiers", modifier, Count::list, "Changes to parameters and values."),
      object_key("replacements", replacement, Count::list, "Rules that cancel or redirect."),
  };

  Keys stored{
      word_key("type", {"int", "bool", "unit", "card", "tile"}, "What it holds."),
      {"default", Form::expression, "Its first value."},
      word_key("lasts", {"turn", "battle", "run"}, "When it is reset."),
      {"min", Form::integer, "Its least value."},
      {"max", Form::integer, "Its greatest value."},
      visible_to,
  };
  Schema own_variable{"a variable", stored};
  Key vars = with_shorthand(
      object_key("vars", own_variable, Count::by_name, "First values, and variables of its own."));
  Keys entity = described + rules +
                Keys{id_key("keywords", Section::keywords, "Its keywords.", Count::list), vars};

  Schema upgrade{
      "an upgrade",
      {id_key("keywords", Section::keywords, "All its keywords from this level on.", Count::list),
       word_key("target", {"enemy", "ally", "any", "none"},
                "Whom the player picks from this level on.")}};
  Schema named_target{
      "a target",
      {required({"as", Form::string, "The name by which the effects read it."}),
       required({"of", Form::expression, "The units, cards or tiles to pick among."}),
       {"prompt", Form::phrase, "The words shown while it is picked."}}};
  Keys playable{
      effects,
      id_key("type", Section::card_types, "Its type, such as attack, skill or power."),
      {"cost", Form::expression, "What playing it takes, or \"X\" for all."},
      id_key("resource", Section::variables, "The unit variable that pays; by default energy."),
      word_key("target", {"enemy", "ally", "any", "none"}, "Whom the player picks."),
      {"target_if", Form::expression, "A condition that the target must meet."},
      object_key("targets", named_target, Count::list,
                 "What the player picks, in place of target."),
      {"costs", Form::expression, "What else it takes, by variable.", Count::by_name},
      {"limit", Form::expression, "The most plays of one copy, or \"unlimited\"."},
      word_key("per", {"turn", "battle", "run"}, "The span over which limit counts."),
      {"playable", Form::expression, "A condition for playing it."},
      {"cooldown", Form::integer, "Turns that must begin before it can be played again."},
      {"max_level", Form::expression, "How often it can be upgraded, or \"unlimited\"."},
      object_key("upgrades", upgrade, Count::list, "What each level from 1 replaces."),
      fixed,
      zones,
      {"face_down", Form::boolean, "Playing it shows it only to those who see its owner's hand."},
  };
  Schema card{"a card", playable + entity};
  Schema relic{"a relic", entity + playable + Keys{sees}};
  Schema potion{"a potion", playable + entity};
  Schema ability{"an ability", playable + entity};
  Schema status{"a status",
                entity + Keys{{"min", Form::integer, "The fewest stacks."},
                              {"max", Form::integer, "The most stacks."},
                              {"signed", Form::boolean, "Stacks may be negative."},
                              {"instances", Form::boolean,
                               "Each application is separate, with its own stacks and variables."},
                              visibilities,
                              sees}};
  Schema keyword{"a keyword", described + rules +
                                  Keys{vars,
                                       zones,
                                       {"hidden", Form::boolean,
                                        "A tag that is not printed, such as a rarity."}}};

  Schema card_entry{"a deck entry",
                    {required(id_key("id", Section::cards, "The card, relic or potion.")),
                     {"count", Form::integer, "How many copies."},
                     {"level", Form::integer, "How often it has been upgraded."},
                     {"vars", Form::expression, "Values of its variables.", Count::by_name}}};
  Schema move{"a move",
              Keys{effects,
                   fixed,
                   {"target", Form::expression, "Whom it aims at; by default a random opponent."},
                   {"weight", Form::expression, "Its share of a random pick."},
                   {"if", Form::expression, "It is allowed only while this holds."},
                   {"max_streak", Form::integer, "The most times in a row."},
                   {"limit", Form::integer, "The most times in a battle."},
                   {"cooldown", Form::integer, "Turns that it sits out after use."},
                   {"next", Form::expression, "The move that follows it."}} +
                  described};
  Key cycle{"cycle", Form::string, "Moves to take in turn.", Count::list};
  Schema phase{"a phase",
               {required({"if", Form::expression, "When this phase takes over."}),
                cycle,
                {"weights", Form::expression, "Its moves and their weights.", Count::by_name}}};
  Keys belongings = Keys{{"deck", Form::any, "Copies by card id, or a list of ids and entries."},
                         {"relics", Form::any, "Its relics, written like a deck."},
                         {"potions", Form::any, "Its potions, written like a deck."},
                         {"abilities", Form::any, "Its abilities, written like a deck."},
                         {"piles", Form::any,
                          "Cards by zone, laid out once the first turn has begun.", Count::by_name},
                         {"speed", Form::expression, "With by_speed, higher goes first."},
                         visibilities,
                         sees};
  Keys unit = Keys{{"hp", Form::expression, "Its HP, or [least, most].", Count::one_or_list},
                   {"max_hp", Form::expression, "By default its HP."},
                   {"block", Form::expression, "Its block at the start."},
                   {"statuses", Form::expression, "Stacks by status.", Count::by_name},
                   object_key("moves", move, Count::by_name, "What it can do on its own."),
                   {"first", Form::expression, "Its first move."},
                   cycle,
                   object_key("phases", phase, Count::list, "Behaviour that takes over."),
                   {"size", Form::integer, "How much of a tile's capacity it takes."},
                   {"delay", Form::expression, "With by_countdown, the turns between its moves."}} +
              belongings + entity;
  Schema party_seat{"a party", belongings + entity};
  Keys placed{{"commanded", Form::boolean, "Whether it has a seat, and takes commands."},
              {"tile", Form::integer, "Where it stands on the board: [row, column].", Count::list}};
  Schema tile{"a tile",
              {word_key("side", {"hero", "enemy", "any"}, "Whose units may stand on it."),
               {"capacity", Form::integer, "How many units it holds."},
               {"name", Form::phrase, "What players call it."}}};
  Schema board{"a board",
               {required({"tiles", Form::any, "One row of tiles, or a list of rows.", Count::list}),
                {"rows", Form::integer, "How often the one row is repeated."},
                {"capacity", Form::integer, "How many units a tile holds; by default 1."}}};
  Keys settings{object_key("board", board, Count::one, "The tiles on which units stand."),
                id_key("turns", Section::actions, "The action that gives out the turns."),
                {"endless", Form::boolean, "It is not won merely because no enemy stands."},
                {"party", Form::any, "The heroes share one seat: true, or the party's own cards."},
                visibilities};
  Key pools{"pools", Form::any, "What pools hold here, by pool.", Count::by_name};
  Schema hero{"a hero", unit + Keys{pools}};
  Schema enemy{"an enemy", unit};
  Schema placed_hero{
      "a hero", unit + placed + Keys{id_key("id", Section::heroes, "The hero that it is."), pools}};
  Schema placed_enemy{
      "an enemy", unit + placed +
                      Keys{id_key("id", Section::enemies, "The enemy that it is."),
                           {"one_of", Form::expression, "Enemies to pick among, in place of an id.",
                            Count::one_or_list},
                           {"count", Form::expression,
                            "How many picks one_of makes, or [least, most].", Count::one_or_list}}};
  Key party =
      with_shorthand(object_key("heroes", placed_hero, Count::list, "The party, from the front."));
  Key adjust{"adjust", Form::integer, "Copies to add or take away, by id.", Count::by_name};
  Schema battle{"a battle",
                Keys{party,
                     required(with_shorthand(object_key("enemies", placed_enemy, Count::list,
                                                        "The enemies, from the front."))),
                     adjust} +
                    settings + entity};

  Keys contents{{"ids", Form::any, "Its items, each with a weight of 1.", Count::list},
                {"weights", Form::expression, "Its items and their weights.", Count::by_name},
                id_key("tags", Section::keywords, "It holds all that has one of these keywords.",
                       Count::list),
                {"no_repeat", Form::expression,
                 "How many other picks come before an item is picked again, or true for all."}};
  Schema pool_contents{"a pool's contents", contents};
  Schema pool{
      "a pool",
      Keys{required(word_key("of", {"cards", "relics", "potions", "enemies", "battles", "rooms"},
                             "What its items are."))} +
          contents};

  Schema placement{
      "a room's place on a map",
      {{"share", Form::expression, "Its weight among the rooms that may stand on a floor."},
       {"from", Form::integer, "Its first floor. A negative number counts from the last."},
       {"to", Form::integer, "Its last floor."},
       {"fills", Form::integer, "Floors on which every room is this one.", Count::list},
       {"alone", Form::boolean, "On the floors that it fills, all paths meet in one room."},
       id_key("not_after", Section::rooms, "Rooms that it may not come straight after.",
              Count::list)}};
  Schema room{
      "a room",
      Keys{effects,
           {"for_each_hero", Form::boolean,
            "Do its effects for each hero, and not just for the first."},
           id_key("fight", Section::pools, "The pool of battles from which it picks one."),
           {"rewards", Form::effects, "Done for each hero once its battle is won."},
           {"if", Form::expression, "Pools and generated maps leave it out unless this holds."},
           object_key("on_map", placement, Count::one, "Where a generated map puts it.")} +
          entity};
  Schema map_node{
      "a place on a map",
      {id_key("room", Section::rooms, "The room; by default a fight."),
       id_key("battle", Section::battles, "The battle, in place of the room's own pick."),
       {"next", Form::string, "The places that it leads to.", Count::list}}};
  Schema map{"a map",
             {{"floors", Form::integer, "How many floors to generate."},
              {"width", Form::integer, "The most rooms on a floor; by default 5."},
              {"paths", Form::integer, "How many paths to draw; by default the width."},
              with_shorthand(object_key("rooms", placement, Count::by_name,
                                        "Its kinds of room; by default all that have on_map.")),
              with_shorthand(object_key("places", map_node, Count::by_name,
                                        "Its rooms written out, by name."))}};
  Key map_key{"map", Form::any, "A list of rooms, or an object with floors or places."};
  Key start{"start", Form::effects, "Done for each hero as it begins."};
  Schema act{"an act", Keys{map_key, pools, start, vars} + described + rules};
  Schema difficulty{"a difficulty level",
                    Keys{{"name", Form::phrase, "What players call it."},
                         {"text", Form::phrase, "What it adds to the levels below it."},
                         start} +
                        rules};
  Schema run{"a run",
             Keys{required(party),
                  id_key("hero_options", Section::heroes,
                         "Heroes that a player may take in place of the party.", Count::list),
                  adjust,
                  {"gold", Form::integer, "The gold with which each hero starts; 50 by default."},
                  map_key,
                  object_key("acts", act, Count::list, "Its acts, in order; by default one."),
                  pools,
                  start,
                  object_key("difficulties", difficulty, Count::list,
                             "Levels from 1, each on top of those below it."),
                  {"difficulty", Form::integer, "The level that is played; by default 0."}} +
                 settings + entity};

  Schema variable{"a variable",
                  Keys{word_key("on", {"unit", "card", "battle"}, "Who has one."),
                       {"resource", Form::boolean, "Show it beside the hero's energy."},
                       {"badge", Form::boolean, "Show it on the unit or card that has it."},
                       {"turn_order", Form::boolean, "Show the units in its order, from 1."}} +
                      stored + described + rules};
  Schema value{"a value", Keys{word_key("on", {"unit", "card"}, "Who has one."),
                               {"base", Form::expression, "What it is before modifiers."},
                               {"min", Form::integer, "A lower bound on the result."}} +
                              described + rules};
  Schema zone{"a zone",
              Keys{{"secret", Form::boolean, "Its order is hidden from the players."},
                   visible_to,
                   {"playable", Form::boolean, "Cards can be played from it."},
                   {"limit", Form::expression, "The most cards that it holds."},
                   id_key("overflow", Section::zones, "Where cards go when it is full.")} +
                  described + rules};
  Schema card_type{"a card type", described};

  Schema parameter{
      "a parameter",
      {required({"name", Form::string, "What effects and rules call it."}),
       word_key("type", {"int",      "bool",     "unit",  "card",   "status",    "keyword", "zone",
                         "card_def", "unit_def", "units", "cards",  "card_defs", "action",  "move",
                         "side",     "variable", "room",  "battle", "tile",      "tiles"},
                "What it holds; by default a whole number."),
       {"default", Form::expression, "Its value when an effect leaves it out.", Count::one_or_list},
       {"min", Form::integer, "A lower bound, applied after modifiers."}}};
  Schema action{
      "an action",
      Keys{with_shorthand(object_key("params", parameter, Count::list, "Its parameters.")),
           effects,
           {"results", Form::expression, "Whole numbers that it gives back.", Count::by_name},
           word_key("to", {"target", "source", "either", "none"}, "Whom it aims at by default."),
           {"phase", Form::boolean, "Deferred effects run at its end; only its target hears it."}} +
          described + rules};

  Schema pace{"a pace",
              {{"scale", Form::real, "A factor for the length of every part."},
               {"repeat", Form::real, "A further factor, each time that a part repeats."},
               {"depth", Form::real, "The same for each trigger that another trigger set off."},
               {"shortest", Form::real, "The least that the last two may come to together."},
               {"budget_ms", Form::integer, "The longest that one command's animation may take."}}};
  Schema header{"the pack's header",
                {required({"id", Form::string, "The pack's id."}),
                 required({"format", Form::integer, "The pack format: 1 or 2."}),
                 {"depends", Form::string, "Ids of packs to load first.", Count::list},
                 {"name", Form::phrase, "What players call it."},
                 {"version", Form::any, "The pack's own version."},
                 {"description", Form::phrase, "What it is."},
                 object_key("pace", pace, Count::one, "How long animations speed up.")}};
};

const RuleSchemas& rule_schemas() {
  static const RuleSchemas kSchemas;
  return kSchemas;
}

}  // namespace

const Schema* schema_of(Section section) {
  const RuleSchemas& schemas = rule_schemas();
  switch (section) {
    case Section::abilities:
      return &schemas.ability;
    case Section::actions:
      return &schemas.action;
    case Section::battles:
      return &schemas.battle;
    case Section::card_types:
      return &schemas.card_type;
    case Section::cards:
      return &schemas.card;
    case Section::enemies:
      return &schemas.enemy;
    case Section::heroes:
      return &schemas.hero;
    case Section::keywords:
      return &schemas.keyword;
    case Section::potions:
      return &schemas.potion;
    case Section::relics:
      return &schemas.relic;
    case Section::statuses:
      return &schemas.status;
    case Section::values:
      return &schemas.value;
    case Section::variables:
      return &schemas.variable;
    case Section::zones:
      return &schemas.zone;
    case Section::pools:
      return &schemas.pool;
    case Section::rooms:
      return &schemas.room;
    case Section::runs:
      return &schemas.run;
    default:
      return nullptr;
  }
}

const Schema& pack_header_schema() { return rule_schemas().header; }

const Schema& card_entry_schema() { return rule_schemas().card_entry; }

const Schema& pool_contents_schema() { return rule_schemas().pool_contents; }

const Schema& tile_schema() { return rule_schemas().tile; }

const Schema& party_schema() { return rule_schemas().party_seat; }

const Schema& map_schema() { return rule_schemas().map; }

const Schema& map_node_schema() { return rule_schemas().map_node; }

}  // namespace cardtree
