/* cardtree's C API: the rules, replays, bots and timed animation, for any language. C99.
 * The manual's page "The C API" has an example and the keys of each JSON form.
 *
 * Errors     A function that can fail returns a cardtree_status. On failure it has changed nothing,
 *            its results are NULL or 0, and cardtree_error() says why. No exception leaves it.
 * Strings    All are UTF-8 and end in a NUL; paths too. Units are named as in commands: "hero 0",
 *            "enemy 2". A `language` is a code such as "ko", or NULL for English.
 * Ownership  What you pass in stays yours, and is not used after the call. Each pointer that you
 *            get through an `out` parameter is yours: give it to cardtree_free() once. It keeps
 *            alive all that it needs, so free them in any order. NULL is refused unless the
 *            comment allows it.
 * Threads    Any thread may call any function, on any handle. Calls on one handle take turns. A
 *            thread needs 256 KB of free stack, and 8 MB plays everything within the limits. What
 *            would outgrow the stack is refused.
 * Versions   A later release only adds functions, constants, JSON keys, and fields at the end of
 *            structs. So only the library makes structs, and a list of them is an array of
 *            pointers. Pass over a key or a marker's kind that you do not know.
 */
#ifndef CARDTREE_CARDTREE_H
#define CARDTREE_CARDTREE_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming, performance-enum-size): this is C. */

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Versions, errors and freeing ------------------------------------------------------------ */

/* Rises with each release that adds to this header. */
#define CARDTREE_API_VERSION 1

typedef int32_t cardtree_status;
enum {
  CARDTREE_OK = 0,
  /* The caller's mistake: NULL, a freed or wrong handle, a number out of range, text that is not
   * UTF-8, or a call that a native action may not make. */
  CARDTREE_MISUSE = 1,
  /* A pack, replay, id or JSON text is wrong, or a command cannot be parsed. */
  CARDTREE_BAD_INPUT = 2,
  /* The rules do not allow the command now. */
  CARDTREE_REFUSED = 3,
  /* The rules or a native action faulted, or went past a limit. The command is undone. */
  CARDTREE_FAULT = 4,
  /* Only inside a native action: the command has stopped. Return at once. */
  CARDTREE_STOPPED = 5,
  /* Too little memory or stack, or a fault in the engine. */
  CARDTREE_FAILED = 6
};

/* The library's CARDTREE_API_VERSION. It serves a program built with that version or a lower one.
 * Nothing to free. Any thread. */
int32_t cardtree_api_version(void);

/* The release, such as "1.0.0". The library owns it, for good. Any thread. */
const char* cardtree_version(void);

/* Why this thread's latest failed call failed, with any file, line and hint; "" if none has.
 * The library owns it, until this thread's next failure. Each thread has its own. */
const char* cardtree_error(void);

/* Frees a handle, string or struct that came through an `out` parameter. NULL is allowed.
 * Any thread, even while another is in a call on that handle. */
cardtree_status cardtree_free(const void* owned);

/* ---- Loading --------------------------------------------------------------------------------- */

/* A list of what to load. */
typedef struct cardtree_loader cardtree_loader;
/* Loaded packs, with their texts and art. It never changes. */
typedef struct cardtree_content cardtree_content;
/* One resolving of a native action. The library owns it, until the action returns. */
typedef struct cardtree_call cardtree_call;

/* `data_folder` holds `std`, and any pack that a folder depends on and does not lie beside. With
 * NULL, every pack comes from memory, `std` first.
 * You free the loader. Any thread. */
cardtree_status cardtree_loader_new(const char* data_folder, cardtree_loader** out);

/* Adds a pack's folder. Folders load after `std`, in the order given.
 * The path is copied. Any thread. */
cardtree_status cardtree_loader_add_folder(cardtree_loader* loader, const char* folder);

/* Adds one file of a pack in memory. `path` begins with a name for the pack, as in
 * "frost/pack.json" and "frost/lang/ko.po". These packs load after the folders, in the order of
 * their first files. They give rules, animations and texts; images, sounds and themes are passed
 * over, and placeholders are drawn.
 * The bytes are copied. Any thread. */
cardtree_status cardtree_loader_add_file(cardtree_loader* loader, const char* path,
                                         const void* bytes, size_t size);

/* A native action. `source` and `target` are units, or NULL. `arguments` has one number for each of
 * its `params`, and `results` one 0 for each of its `results`, for it to set. The library owns them
 * all. It must depend on the call alone, since it is run again for previews, bots, viewers and
 * animators: on whichever thread asks for those, and so perhaps on several at once. It must return
 * normally, and may call only the cardtree_call_ functions and those of the first section. */
typedef void (*cardtree_action)(void* user, cardtree_call* call, const char* source,
                                const char* target, const int32_t* arguments, int32_t* results);
/* Says that `user` will not be used again. */
typedef void (*cardtree_release)(void* user);

/* Registers a native action, which packs call as `game:<id>`. `declaration` is JSON such as
 * {"id": "dice", "params": ["sides"], "results": ["total"], "performs": ["damage"]}; only `id` is
 * required. `user` and `release` may be NULL.
 * On success `user` must stay valid until the loader, and every handle that came of it, is freed.
 * `release` is then called once, on the thread that let go last. Any thread. */
cardtree_status cardtree_loader_add_action(cardtree_loader* loader, const char* declaration,
                                           cardtree_action action, void* user,
                                           cardtree_release release);

/* Loads and checks the packs. With no folder and no file, it loads `std` and `sample`.
 * You free the content, and the loader may be used again. Any thread. */
cardtree_status cardtree_content_load(cardtree_loader* loader, cardtree_content** out);

/* JSON: `packs`, `languages`, `warnings`, and in `ids` the full ids of each section.
 * You free the string. Any thread. */
cardtree_status cardtree_content_info(cardtree_content* content, const char** out);

/* JSON: a definition's `name` and `text` outside any battle, as `cardtree text --json` gives them,
 * with its `full_id`, `spans` and `body`. `section` is a key of a pack, such as "cards".
 * You free the string. Any thread. */
cardtree_status cardtree_content_describe(cardtree_content* content, const char* section,
                                          const char* id, const char* language, const char** out);

/* ---- Inside a native action ------------------------------------------------------------------ */

/* A unit's "hp", "max_hp" or "block", or one of its variables or statuses; 0 if there is no such.
 * Nothing to free. Only on the action's thread, while it runs. */
cardtree_status cardtree_call_read(cardtree_call* call, const char* unit, const char* field,
                                   int32_t* out);

/* A number from 0 to `bound` - 1, from the battle's own generator.
 * Nothing to free. Only on the action's thread, while it runs. */
cardtree_status cardtree_call_roll(cardtree_call* call, int32_t bound, int32_t* out);

/* Resolves one of the action's `performs`, with `amount` as its first parameter. `target` may be
 * NULL. CARDTREE_STOPPED means that a fault has stopped the command. It may do nothing, as when the
 * battle has been decided or a choice waits; the answer to a choice runs the action again.
 * Nothing to free. Only on the action's thread, while it runs. */
cardtree_status cardtree_call_perform(cardtree_call* call, const char* action, int32_t amount,
                                      const char* target);

/* Makes the command fault with this message once the action returns: the way to pass on an
 * exception of your own language. It does nothing if the command has already stopped.
 * The message is copied. Only on the action's thread, while it runs. */
cardtree_status cardtree_call_fail(cardtree_call* call, const char* message);

/* ---- Battles --------------------------------------------------------------------------------- */

/* A battle or a run, with its commands so far. It holds every secret. */
typedef struct cardtree_battle cardtree_battle;

/* A `viewer` is the number of a seat, from 0, or one of these. A seat or a spectator gets only its
 * share, in which cards have numbers of its own: use one viewer's numbers with that viewer only. */
enum {
  CARDTREE_SPECTATOR = -1,
  /* Hides nothing but future draws and rolls, and speaks for every seat. Replays and `cardtree run`
   * use its numbers and hashes. */
  CARDTREE_WHOLE_BATTLE = -2
};

/* Starts a battle, a run or a gauntlet, and plays to the first decision. `overrides` is NULL, or a
 * JSON object whose keys replace its own, such as {"heroes": ["knight"], "difficulty": 2}. With
 * the `id` "", it is the whole set-up of a battle.
 * You free the battle. Any thread. */
cardtree_status cardtree_battle_start(cardtree_content* content, const char* id,
                                      const char* overrides, uint64_t seed, cardtree_battle** out);

enum { CARDTREE_ALL_COMMANDS = -1 };

/* Plays the first `commands` commands of a replay or a save, by the rules stored in it, and fails
 * if a hash differs. `replay` is the file's text. `content` gives the native actions, texts and
 * art.
 * You free the battle. Any thread. */
cardtree_status cardtree_battle_load(cardtree_content* content, const char* replay,
                                     int32_t commands, cardtree_battle** out);

/* JSON: the battle as a replay's file, which holds every secret. If the last command that the
 * rules took faulted, the replay ends with it, for `cardtree shrink`.
 * You free the string. Any thread. */
cardtree_status cardtree_battle_save(cardtree_battle* battle, const char** out);

/* A battle that goes on by itself from here, with the same draws and rolls to come: for trying a
 * play, or for undo. No animator follows it yet.
 * You free the copy. Any thread. */
cardtree_status cardtree_battle_copy(cardtree_battle* battle, cardtree_battle** out);

/* JSON: how the battle stands, as in `cardtree run --json`: `result`, `turn`, `hash`, `heroes`,
 * `enemies`, `variables`, and any `choice` or `run`. Also `step`, `seat_units`, `next_seat`,
 * `cards` by number, and for each unit the numbers of its cards, by zone, in `copies`.
 * You free the string. Any thread. */
cardtree_status cardtree_battle_state(cardtree_battle* battle, int32_t viewer, const char** out);

/* JSON: a list of the commands that the viewer may give now, such as "play slash#7 enemy 0".
 * You free the string. Any thread. */
cardtree_status cardtree_battle_legal(cardtree_battle* battle, int32_t viewer, const char** out);

/* Carries out one command, written as for `--do`. A seat speaks only for itself, need not name
 * itself, and may not use `sandbox`. `out` gets the viewer's action tree as JSON; it may be NULL.
 * A fault's message may tell a secret, so only CARDTREE_WHOLE_BATTLE gets it.
 * You free the string. Any thread. */
cardtree_status cardtree_battle_apply(cardtree_battle* battle, int32_t viewer, const char* command,
                                      const char** out);

/* JSON: what a card would do now: its `name`, `text`, `spans`, `cost`, `numbers`, `targets`,
 * `next_targets` and any `refusal`. `play` is a command that names the copy, with as many of its
 * targets as are picked so far: "play slash#7". It tells no draw and no roll.
 * You free the string. Any thread. */
cardtree_status cardtree_battle_preview(cardtree_battle* battle, int32_t viewer, const char* play,
                                        const char* language, const char** out);

/* JSON: the `captions` of `cardtree run --json`: the words for each intent, status and held card,
 * and for a choice. There is also one for each option of a choice, and for each unit's name.
 * You free the string. Any thread. */
cardtree_status cardtree_battle_captions(cardtree_battle* battle, int32_t viewer,
                                         const char* language, const char** out);

/* ---- Bots ------------------------------------------------------------------------------------ */

typedef struct cardtree_bot cardtree_bot;

/* `kind` is "random", "greedy", "learned" or "search". `options` is NULL, or a JSON object with any
 * of `playouts`, `enemy_bot`, `training` and `training_seed`, which mean what the flags do.
 * You free the bot. Any thread. */
cardtree_status cardtree_bot_new(const char* kind, const char* options, uint64_t seed,
                                 cardtree_bot** out);

/* The bot's next command, for cardtree_battle_apply() with the same viewer. With
 * CARDTREE_WHOLE_BATTLE it speaks for whichever seat is next. `*out` is NULL if the viewer cannot
 * act, or if the bot gives up, as at turn 100. `learned` and `search` first train for some seconds.
 * You free the string. Any thread; the battle is free for other calls while the bot thinks. */
cardtree_status cardtree_bot_decide(cardtree_bot* bot, cardtree_battle* battle, int32_t viewer,
                                    const char** out);

/* ---- Animation ------------------------------------------------------------------------------- */

/* Plays one viewer's trees, one after another, on a clock that starts at 0 ms and stops at the end
 * of the last tree. Tree 0 is the battle's start, and tree n is its nth command. */
typedef struct cardtree_animator cardtree_animator;

enum {
  /* An action's animation begins. */
  CARDTREE_NODE_START = 0,
  CARDTREE_PART_START = 1,
  /* A change appears in the shown state. */
  CARDTREE_CHANGE = 2,
  /* A part reaches a cue. */
  CARDTREE_CUE = 3,
  /* An action and all of its children have ended. For node 0, so has the tree. */
  CARDTREE_NODE_END = 4
};

/* A moment that the clock has passed. */
typedef struct cardtree_marker {
  /* On the clock: the moment, and when its node or part ends. For a change they are equal. */
  int64_t at_ms;
  int64_t end_ms;
  int32_t kind;
  int32_t tree;
  /* The node's `index` in that tree. */
  int32_t node;
  /* For a part or a cue, the part's `index`. For a change, its `order`. Else 0. */
  int32_t index;
  /* The node's action, such as "std:attack". */
  const char* action;
  /* For a part or a cue, the part's name. Else "". */
  const char* part;
  /* JSON: `node`, without its children and changes, and any `part` or `change`, each as in
   * cardtree_animator_tree(). */
  const char* json;
} cardtree_marker;

typedef struct cardtree_sound {
  /* The path of a WAV or Ogg Vorbis file. */
  const char* file;
  /* Factors: 1 plays it as it is. */
  float volume;
  float pitch;
  /* From -1 at the left to 1 at the right. */
  float pan;
  /* For a loop, how long it takes to replace the one before it. */
  int32_t fade_ms;
} cardtree_sound;

/* What one move of the clock passed, and where the clock now stands. */
typedef struct cardtree_tick {
  int64_t now_ms;
  /* When the last tree ends. */
  int64_t end_ms;
  /* How many trees there are, and how many of them have ended. */
  int32_t trees;
  int32_t trees_ended;
  int32_t marker_count;
  int32_t sound_count;
  /* In order. */
  const cardtree_marker* const* markers;
  /* To start now, and play once. */
  const cardtree_sound* const* sounds;
  /* The loops that should be playing. NULL is silence. */
  const cardtree_sound* music;
  const cardtree_sound* ambience;
} cardtree_tick;

/* An animator at the battle's start. It follows the battle by itself: each command, past or to
 * come, is queued as a tree. To begin at the present instead, seek to CARDTREE_END.
 * You free the animator. Any thread. */
cardtree_status cardtree_animator_new(cardtree_battle* battle, int32_t viewer,
                                      cardtree_animator** out);

/* Moves the clock forwards by 0 ms or more; scale `elapsed_ms` for another speed. Call it on every
 * frame, also when no tree is playing, since idle loops and popups run on.
 * You free the tick, and all that it points to goes with it. Any thread. */
cardtree_status cardtree_animator_advance(cardtree_animator* animator, int64_t elapsed_ms,
                                          const cardtree_tick** out);

#define CARDTREE_END INT64_MAX

/* Jumps to a time on the clock, back or forth, with no markers. Any time from the end on skips all.
 * Nothing to free. Any thread. */
cardtree_status cardtree_animator_seek(cardtree_animator* animator, int64_t time_ms);

/* JSON: the shown state, which catches up with the battle as changes appear: `result`, `turn`,
 * `heroes`, `enemies`, `variables` and `cards`, as in cardtree_battle_state(). Draw from this.
 * You free the string. Any thread. */
cardtree_status cardtree_animator_shown(cardtree_animator* animator, const char** out);

/* JSON: a tree with its times, as in `cardtree timeline --json`; they count from the root's
 * `clock_ms`. A part also has its `index` and any `data`, and a node any `log`, its line of a log.
 * You free the string. Any thread. */
cardtree_status cardtree_animator_tree(cardtree_animator* animator, int32_t tree,
                                       const char* language, const char** out);

/* ---- The stage ------------------------------------------------------------------------------- */

/* Positions are in pixels of a stage of this size, from its top left, with the camera worked in. */
enum { CARDTREE_STAGE_WIDTH = 1280, CARDTREE_STAGE_HEIGHT = 720 };

/* These three are held by value, and never grow. */
typedef struct cardtree_point {
  float x, y;
} cardtree_point;

typedef struct cardtree_rect {
  float x, y, width, height;
} cardtree_rect;

/* Each from 0 to 1. Alpha is not premultiplied. */
typedef struct cardtree_color {
  float r, g, b, a;
} cardtree_color;

/* From the back. A host's ground marks go under BACK, and its bars and hand under TOP. */
enum {
  CARDTREE_LAYER_BACKGROUND = 0,
  CARDTREE_LAYER_BACK = 1,
  CARDTREE_LAYER_UNITS = 2,
  CARDTREE_LAYER_FRONT = 3,
  CARDTREE_LAYER_TOP = 4
};

/* One whole texture, stretched over a parallelogram. */
typedef struct cardtree_sprite {
  /* Where the texture's top left, top right, bottom right and bottom left go. */
  cardtree_point corners[4];
  /* Multiplies each pixel, its alpha too. */
  cardtree_color tint;
  /* Each pixel's colour is then mixed towards this, as far as its alpha says. */
  cardtree_color flash;
  int32_t texture;
  int32_t layer;
  /* 1 if it adds its light to what is behind it, 0 if it covers it. */
  int32_t additive;
} cardtree_sprite;

/* A popup. Draw it over all sprites, in your own font, with a dark outline. */
typedef struct cardtree_text {
  const char* text;
  cardtree_point center;
  cardtree_color color;
  /* The height of its line. */
  float size;
  /* A texture to draw before it, `size` on each side; or 0. */
  int32_t icon;
} cardtree_text;

/* Where a unit or a tile is, for your own bars and hit tests. */
typedef struct cardtree_place {
  /* As a command names it: "enemy 0" or "tile:2,3". */
  const char* target;
  /* A unit's body at rest, or the ground of a tile. */
  cardtree_rect bounds;
  /* `bounds` with room for an intent and bars. No two units' slots overlap, nor two tiles'. */
  cardtree_rect slot;
  /* A unit's feet now, or the middle of a tile's ground. */
  cardtree_point position;
  /* Falls to 0 as a unit dies or leaves. */
  float opacity;
} cardtree_place;

typedef struct cardtree_draw_list {
  int32_t sprite_count;
  int32_t text_count;
  int32_t unit_count;
  int32_t tile_count;
  /* From the back. */
  const cardtree_sprite* const* sprites;
  const cardtree_text* const* texts;
  const cardtree_place* const* units;
  const cardtree_place* const* tiles;
  /* 0 once nothing but idle loops would change the picture. */
  int32_t moving;
} cardtree_draw_list;

/* Flags for cardtree_animator_draw(). */
enum {
  /* No camera moves, flashes, particles or travel. */
  CARDTREE_REDUCED_MOTION = 1,
  /* For the player of the enemies' seat in a duel. */
  CARDTREE_ENEMIES_LEFT = 2
};

/* The stage at the clock's present time: background, actors, part effects and popups.
 * You free the list, and all that it points to goes with it. Any thread. */
cardtree_status cardtree_animator_draw(cardtree_animator* animator, const char* language,
                                       int32_t flags, const cardtree_draw_list** out);

/* One sprite frame, upright and whole. */
typedef struct cardtree_texture {
  int32_t width;
  int32_t height;
  /* Rows from the top, with no padding. Four bytes a pixel; alpha is not premultiplied. */
  const uint8_t* rgba;
  /* 0 for pixel art, which is drawn with no filtering. */
  int32_t smooth;
} cardtree_texture;

/* Decodes a texture. Textures are numbered from 1, and a number means the same for as long as the
 * content lives, in all of its battles. So upload each once, when you first meet it.
 * You free the texture, and its pixels go with it. Any thread. */
cardtree_status cardtree_content_texture(cardtree_content* content, int32_t texture,
                                         const cardtree_texture** out);

/* The texture that stands for a definition, or 0 if it has none: the picture of a card or a room,
 * a unit at rest, a battle's background, or else its icon. The `section` "icons" gives any frame of
 * that sheet, such as "energy".
 * Nothing to free. Any thread. */
cardtree_status cardtree_content_art(cardtree_content* content, const char* section, const char* id,
                                     int32_t* out);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size) */

#endif
