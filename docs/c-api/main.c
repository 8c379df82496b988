/* A bot plays the sample battle, and each attack is printed at the moment that it would be shown.
 * Its one argument is the folder that holds `std` and `sample`. */
#include <cardtree/cardtree.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(cardtree_status status) {
  if (status != CARDTREE_OK) {
    fprintf(stderr, "%s\n", cardtree_error());
    exit(1);
  }
}

/* The frame loop. A game would pass the time that really went by, and draw. */
static void show(cardtree_animator* animator) {
  int busy = 1;
  while (busy) {
    const cardtree_tick* tick;
    check(cardtree_animator_advance(animator, 16, &tick));
    for (int i = 0; i < tick->marker_count; ++i) {
      const cardtree_marker* marker = tick->markers[i];
      if (marker->kind == CARDTREE_NODE_START && strcmp(marker->action, "std:attack") == 0) {
        printf("%8ld ms  an attack lands\n", (long)marker->at_ms);
      }
    }
    busy = tick->trees_ended < tick->trees;
    cardtree_free(tick);
  }
}

int main(int argc, char** argv) {
  cardtree_loader* loader;
  cardtree_content* content;
  cardtree_battle* battle;
  cardtree_animator* animator;
  cardtree_bot* bot;
  check(cardtree_loader_new(argc > 1 ? argv[1] : "data", &loader));
  check(cardtree_content_load(loader, &content));
  check(cardtree_battle_start(content, "sample", NULL, 7, &battle));
  check(cardtree_animator_new(battle, 0, &animator));
  check(cardtree_bot_new("greedy", NULL, 7, &bot));

  for (;;) {
    const char* command;
    show(animator);
    check(cardtree_bot_decide(bot, battle, 0, &command));
    if (command == NULL) {
      break;
    }
    puts(command);
    check(cardtree_battle_apply(battle, 0, command, NULL));
    cardtree_free(command);
  }

  cardtree_free(bot);
  cardtree_free(animator);
  cardtree_free(battle);
  cardtree_free(content);
  cardtree_free(loader);
  return 0;
}
