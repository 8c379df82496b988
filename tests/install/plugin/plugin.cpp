#include <cardtree/stage.hpp>
#include <iostream>

/// Draws the start of the sample battle, and prints who stands on the stage.
extern "C" int draw_sample(const char* data_folder) {
  using namespace cardtree;
  const Content content = *Content::load({}, {.data_folder = data_folder});
  const Encounter encounter = *Encounter::link(content, "sample");
  const Opening opening = *Battle::start(encounter, 0);
  Animator animator{*Looks::load(content), encounter, opening.before};
  animator.push(opening.tree);
  animator.skip();

  const StageDrawList list = StagePlayer{animator}.draw({});
  TextureDecoder decoder;
  for (const StageDrawList::Sprite& sprite : list.sprites) {
    if (std::ssize(decoder.rgba(sprite.texture)) !=
        4 * sprite.texture.width() * sprite.texture.height()) {
      return 1;
    }
  }
  for (const StageDrawList::Place& unit : list.units) {
    std::cout << to_string(unit.target) << '\n';
  }
  return list.sprites.empty() ? 1 : 0;
}
