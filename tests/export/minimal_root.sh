#!/usr/bin/env bash
# Exports the sample for Linux, and plays a turn of it in a new Debian 12 that has only GL and ALSA.
# It needs root, debootstrap, and the player that `./dev players linux` builds.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
if [[ ${1-} != --on-display ]]; then
  exec xvfb-run -a -s '-screen 0 1280x720x24' tests/export/minimal_root.sh --on-display
fi

root=${XDG_CACHE_HOME:-$HOME/.cache}/cardtree/minimal-root
if [[ ! -f $root/.whole ]]; then
  rm -rf "$root"
  mkdir -p "$root"
  # shellcheck disable=SC2016 # apt fills this in
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  debootstrap --variant=minbase --include=libgl1,libasound2 bookworm "$root" "$mirror" >/dev/null
  touch "$root/.whole"
fi

home=$root/home/player
rm -rf "$home"
mkdir -p "$home"
build/cardtree export data/sample --for linux --out "$home/game.zip" --id minimal
unzip -q "$home/game.zip" -d "$home/새 게임"
cp "$XAUTHORITY" "$home/.Xauthority"
chown -R 65534 "$home"

# The mount of /proc ends with the game.
unshare --mount-proc="$root/proc" chroot --userspec=65534:65534 "$root" \
  env -i DISPLAY="$DISPLAY" HOME=/home/player CARDTREE_SCREEN_FILE=/home/player/screen.json \
  "/home/player/새 게임/last-light/last-light" 2>"$home/errors.txt" &
game=$!
trap 'kill $game 2>/dev/null; cat "$home/errors.txt" >&2' EXIT

# Usage: wait_for JQ_CONDITION
wait_for() {
  for _ in {1..600}; do
    kill -0 "$game"
    jq -e ".settled and ($1)" "$home/screen.json" &>/dev/null && return
    sleep 0.2
  done
  echo "minimal_root: never saw $1" >&2
  return 1
}

# Usage: click X Y
click() { xdotool mousemove "$1" "$2" sleep 1 click 1; }

wait_for '.screen == "menu"'
xdotool search --class cardtree windowmove 0 0
click 150 304
wait_for '.entry == "sample"'
click 1080 646
wait_for '.spots["button end_turn"]'
read -r x y < <(jq -r '.spots["button end_turn"] | map(floor) | @tsv' "$home/screen.json")
click "$x" "$y"
wait_for '.turn == 2'
compgen -G "$home/.local/share/cardtree/games/minimal/saves/sample/*.json" >/dev/null
[[ ! -s $home/errors.txt ]]
echo "minimal_root: played a turn, and found its save"
