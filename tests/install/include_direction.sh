#!/usr/bin/env bash
# The check of includes passes this project, and refuses each kind of include that points up.
# shellcheck source=tests/install/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

"$root/.ci/include-direction"

while read -r file include; do
  rm -rf project
  mkdir -p "project/$(dirname "$file")" project/view/include/cardtree
  for layer in core view app; do
    mkdir -p "project/$layer"
    cp "$root/$layer/README.md" "project/$layer"
  done
  touch project/view/include/cardtree/animator.hpp
  echo "#include $include" >"project/$file"
  if "$root/.ci/include-direction" project 2>message; then
    fail "$file may include $include"
  fi
  grep -q "^$file:1: error" message || fail "the message does not name $file"
done <<'END'
core/rules/a.cpp "view/animation/walk.hpp"
core/rules/a.cpp "cardtree/animator.hpp"
core/rules/a.cpp "../../view/animation/walk.hpp"
core/rules/a.cpp <chrono>
core/sim/a.cpp <boost/asio.hpp>
view/animation/a.cpp "app/cli/flags.hpp"
view/animation/a.cpp <imgui.h>
core/content/a.cpp "core/compiler/check.hpp"
core/sim/a.cpp "core/sim/formats/charts.hpp"
core/unlisted/a.cpp <vector>
app/cli/a.cpp "app/commands/commands.hpp"
view/stage/a.hpp "view/platform/renderer.hpp"
view/include/cardtree/a.hpp <boost/asio.hpp>
view/ui/hud/a.cpp "view/ui/widgets/widget_table.hpp"
view/ui/battle/a.cpp <future>
view/ui/a.cpp <GLFW/glfw3.h>
view/canvas/a.cpp "/usr/share/fonts/a.h"
view/platform/system/a.cpp <glad/gl.h>
app/window/a.cpp <imgui_impl_opengl3.h>
app/sim/a.cpp <unistd.h>
END
