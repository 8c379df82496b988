# shellcheck shell=bash
# Source it from the project's root.

# Makes `wine` run in a Windows of this checkout's own, whose user has a Korean name. All that runs
# in it ends with the calling script.
use_wine() {
  export WINEPREFIX=$PWD/build/wine WINEDEBUG=-all USER=사용자 LC_ALL=C.UTF-8
  # With these off, wine offers to download nothing and adds nothing to the desktop's menus.
  export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
  mkdir -p "$WINEPREFIX"
  trap 'wineserver --kill; wineserver --wait' EXIT
  wineserver --persistent
  # Its services live on, and must not hold a caller's pipes open.
  wine wineboot >"$WINEPREFIX/boot.log" 2>&1
}
