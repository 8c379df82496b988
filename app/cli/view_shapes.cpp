#include "app/cli/view_shapes.hpp"

#include "core/gauntlet/gauntlet.hpp"
#include "view/looks/shapes.hpp"

namespace cardtree::app {

ViewShapes view_shapes() {
  ViewShapes shapes{.look = &view::look_shape()};
  for (const Section section : {Section::animations, Section::actors, Section::state_machines,
                                Section::sheets, Section::sounds}) {
    shapes.sections[section] = view::view_shape_of(section);
  }
  shapes.sections[Section::gauntlets] = &gauntlet_shape();
  return shapes;
}

}  // namespace cardtree::app
