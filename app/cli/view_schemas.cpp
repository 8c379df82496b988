#include "app/cli/view_schemas.hpp"

#include "core/run/gauntlet.hpp"
#include "view/looks/schemas.hpp"
#include "view/theme/theme_schema.hpp"

namespace cardtree::app {

ViewSchemas view_schemas() {
  ViewSchemas schemas{.look = &view::look_schema(), .theme = &view::theme_schema()};
  for (const Section section : {Section::animations, Section::actors, Section::state_machines,
                                Section::sheets, Section::sounds}) {
    schemas.sections[section] = view::view_schema_of(section);
  }
  schemas.sections[Section::gauntlets] = &gauntlet_schema();
  return schemas;
}

}  // namespace cardtree::app
