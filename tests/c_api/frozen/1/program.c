/* A program of version 1 of the C API. It calls every function and reads every struct, and asks
 * only for what later releases promise. Its one argument is the folder that holds `std`. */
#include <cardtree/cardtree.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition) require(condition, __LINE__)
#define OK(call) require((call) == CARDTREE_OK, __LINE__)

static const char kPack[] =
    "{\"pack\": {\"id\": \"old\", \"format\": 2},"
    " \"cards\": {\"toss\": {\"name\": \"Toss\", \"type\": \"attack\", \"cost\": 1, \"target\": "
    "\"enemy\","
    "   \"effects\": [{\"dice\": 3, \"as\": \"thrown\"}, {\"block\": \"thrown.left\"}], "
    "\"animation\": \"throw\"},"
    "  \"drop\": {\"cost\": 0, \"target\": \"enemy\", \"effects\": [{\"dice\": 0}]}},"
    " \"enemies\": {\"post\": {\"hp\": 30, \"moves\": {\"lean\": {\"effects\": [{\"block\": "
    "1}]}}}},"
    " \"battles\": {\"table\": {\"heroes\": [{\"hp\": 20, \"deck\": [\"toss\", \"drop\"]}], "
    "\"enemies\": [\"post\"]}},"
    " \"animations\": {\"throw\": {\"parts\": [{\"name\": \"shake\", \"ms\": 300, \"cue\": 100, "
    "\"data\": \"mine\"}]}}}";

static void require(int condition, int line) {
  if (!condition) {
    fprintf(stderr, "line %d failed; the last error is: %s\n", line, cardtree_error());
    exit(1);
  }
}

/* Whether the text has these words. It is freed. */
static int has(const char* text, const char* words) {
  const int found = strstr(text, words) != NULL;
  OK(cardtree_free(text));
  return found;
}

static void dice(void* user, cardtree_call* call, const char* source, const char* target,
                 const int32_t* arguments, int32_t* results) {
  int32_t zero = -1;
  REQUIRE(*(int*)user == 0 && strcmp(source, "hero 0") == 0);
  if (arguments[0] == 0) {
    OK(cardtree_call_fail(call, "no dice"));
    REQUIRE(cardtree_call_roll(call, 1, &zero) == CARDTREE_STOPPED);
    return;
  }
  OK(cardtree_call_roll(call, 1, &zero));
  OK(cardtree_call_perform(call, "attack", arguments[0] + zero, target));
  OK(cardtree_call_read(call, target, "hp", &results[0]));
}

static void release(void* user) { ++*(int*)user; }

static int is_share(float value) { return value >= 0 && value <= 1; }

static void check_sound(const cardtree_sound* sound) {
  FILE* file = fopen(sound->file, "rb");
  REQUIRE(file != NULL && fclose(file) == 0);
  REQUIRE(sound->volume > 0 && sound->pitch > 0 && sound->pan >= -1 && sound->pan <= 1);
  REQUIRE(sound->fade_ms >= 0);
}

/* Returns how many popups there are. */
static int check_picture(cardtree_content* content, cardtree_animator* animator) {
  const cardtree_draw_list* list;
  const cardtree_texture* texture;
  OK(cardtree_animator_draw(animator, "en", CARDTREE_REDUCED_MOTION, &list));
  REQUIRE(list->sprite_count >= 3 && list->unit_count == 2 && list->tile_count == 0);
  REQUIRE(list->moving == 0 || list->moving == 1);

  const cardtree_sprite* back = list->sprites[0];
  REQUIRE(back->layer == CARDTREE_LAYER_BACKGROUND && !back->additive);
  REQUIRE(back->tint.a == 1 && back->flash.a == 0);
  REQUIRE(back->corners[0].x <= 0 && back->corners[2].x >= CARDTREE_STAGE_WIDTH);
  REQUIRE(back->corners[1].y <= 0 && back->corners[3].y >= CARDTREE_STAGE_HEIGHT);
  OK(cardtree_content_texture(content, back->texture, &texture));
  REQUIRE(texture->rgba[4 * texture->width * texture->height - 1] == 255);
  REQUIRE(texture->smooth == 0 || texture->smooth == 1);
  OK(cardtree_free(texture));

  const cardtree_place* foe = list->units[1];
  REQUIRE(strcmp(foe->target, "enemy 0") == 0 && foe->opacity == 1);
  REQUIRE(foe->position.x > foe->bounds.x && foe->position.x < foe->bounds.x + foe->bounds.width);
  REQUIRE(foe->slot.y <= foe->bounds.y && foe->slot.height >= foe->bounds.height);

  const int popups = list->text_count;
  for (int i = 0; i < popups; ++i) {
    const cardtree_text* text = list->texts[i];
    REQUIRE(text->text[0] != '\0' && text->center.x > 1 && text->size > 1 && text->icon >= 0);
    REQUIRE(is_share(text->color.r) && is_share(text->color.g) && is_share(text->color.b));
  }
  OK(cardtree_free(list));
  return popups;
}

static void check_animation(cardtree_content* content, cardtree_battle* battle) {
  cardtree_animator* animator;
  const char* text;
  int64_t shaken = -1, cued = -1;
  int popups = 0, busy = 1;
  OK(cardtree_animator_new(battle, CARDTREE_SPECTATOR, &animator));
  while (busy) {
    const cardtree_tick* tick;
    OK(cardtree_animator_advance(animator, 100, &tick));
    REQUIRE(tick->trees == 2 && tick->now_ms <= tick->end_ms);
    for (int i = 0; i < tick->marker_count; ++i) {
      const cardtree_marker* marker = tick->markers[i];
      if (strcmp(marker->part, "shake") == 0) {
        REQUIRE(marker->tree == 1 && marker->node > 0 && marker->index >= 0);
        REQUIRE(strcmp(marker->action, "std:cast") == 0 && strstr(marker->json, "\"mine\""));
        REQUIRE(marker->kind == CARDTREE_CUE || marker->end_ms == marker->at_ms + 300);
        *(marker->kind == CARDTREE_PART_START ? &shaken : &cued) = marker->at_ms;
      }
    }
    for (int i = 0; i < tick->sound_count; ++i) {
      check_sound(tick->sounds[i]);
    }
    if (tick->music != NULL) {
      check_sound(tick->music);
    }
    if (tick->ambience != NULL) {
      check_sound(tick->ambience);
    }
    busy = tick->trees_ended < tick->trees;
    OK(cardtree_free(tick));
    popups += check_picture(content, animator);
  }
  REQUIRE(shaken >= 0 && cued == shaken + 100 && popups > 0);

  OK(cardtree_animator_seek(animator, 0));
  OK(cardtree_animator_shown(animator, &text));
  REQUIRE(has(text, "\"hp\":30"));
  OK(cardtree_animator_seek(animator, CARDTREE_END));
  OK(cardtree_animator_shown(animator, &text));
  REQUIRE(has(text, "\"hp\":27"));
  OK(cardtree_animator_tree(animator, 1, NULL, &text));
  REQUIRE(has(text, "\"full_id\":\"game:dice\""));
  OK(cardtree_free(animator));
}

int main(int argc, char** argv) {
  cardtree_loader* loader;
  cardtree_content* content;
  cardtree_battle *battle, *copy, *loaded;
  cardtree_bot* bot;
  const char* text;
  int32_t texture;
  int releases = 0;
  char play[64] = "";
  REQUIRE(argc == 2 && cardtree_api_version() >= 1 && strchr(cardtree_version(), '.') != NULL);

  OK(cardtree_loader_new(argv[1], &loader));
  REQUIRE(cardtree_loader_add_folder(loader, NULL) == CARDTREE_MISUSE);
  OK(cardtree_loader_add_file(loader, "old/pack.json", kPack, sizeof kPack - 1));
  OK(cardtree_loader_add_action(loader,
                                "{\"id\": \"dice\", \"params\": [\"pips\"], \"results\": "
                                "[\"left\"], \"performs\": [\"attack\"]}",
                                dice, &releases, release));
  OK(cardtree_content_load(loader, &content));
  OK(cardtree_free(loader));
  OK(cardtree_content_info(content, &text));
  REQUIRE(has(text, "\"old:toss\""));
  OK(cardtree_content_describe(content, "cards", "toss", NULL, &text));
  REQUIRE(has(text, "\"name\":\"Toss\""));
  OK(cardtree_content_art(content, "enemies", "post", &texture));
  REQUIRE(texture > 0);

  OK(cardtree_battle_start(content, "table", NULL, 7, &battle));
  OK(cardtree_battle_copy(battle, &copy));
  OK(cardtree_battle_legal(battle, 0, &text));
  REQUIRE(strstr(text, "play toss#") != NULL &&
          sscanf(strstr(text, "play toss#"), "%63[^\"]", play) == 1);
  OK(cardtree_free(text));
  OK(cardtree_battle_preview(battle, 0, play, NULL, &text));
  REQUIRE(has(text, "\"cost\":1"));
  OK(cardtree_battle_captions(battle, 0, NULL, &text));
  REQUIRE(has(text, "\"kind\":\"intent\""));
  REQUIRE(cardtree_battle_apply(battle, 0, "dance", NULL) == CARDTREE_BAD_INPUT);
  REQUIRE(cardtree_battle_apply(battle, 0, "play toss 5", NULL) == CARDTREE_REFUSED);
  REQUIRE(cardtree_battle_apply(battle, CARDTREE_WHOLE_BATTLE, "play drop", NULL) ==
          CARDTREE_FAULT);
  REQUIRE(strstr(cardtree_error(), "no dice") != NULL);
  OK(cardtree_battle_apply(battle, 0, play, &text));
  REQUIRE(has(text, "\"action\":\"attack\""));

  OK(cardtree_battle_save(battle, &text));
  OK(cardtree_battle_load(content, text, CARDTREE_ALL_COMMANDS, &loaded));
  OK(cardtree_free(text));
  OK(cardtree_battle_state(loaded, CARDTREE_WHOLE_BATTLE, &text));
  REQUIRE(has(text, "\"block\":27"));
  check_animation(content, loaded);

  OK(cardtree_bot_new("random", "{\"playouts\": 1}", 7, &bot));
  OK(cardtree_bot_decide(bot, copy, 0, &text));
  REQUIRE(has(text, "play"));

  OK(cardtree_free(content));
  OK(cardtree_free(battle));
  OK(cardtree_free(copy));
  OK(cardtree_free(loaded));
  OK(cardtree_free(bot));
  REQUIRE(releases == 1);
  return 0;
}
