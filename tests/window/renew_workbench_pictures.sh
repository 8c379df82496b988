#!/usr/bin/env bash
# Takes the pictures of docs/workbench.md in a real window. Usage: renew_workbench_pictures.sh [PROGRAM]
# Needs xvfb, xdotool, jq and ffmpeg, which ./dev test installs.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
program=$(realpath -m "${1:-$root/build/cardtree}")
if [[ -z ${CARDTREE_SCREEN_FILE:-} ]]; then
  [[ $# -gt 0 ]] || "$root/dev" build
  home=$(mktemp -d)
  trap 'rm -rf "$home"' EXIT
  CARDTREE_SCREEN_FILE=$home/screen.json XDG_DATA_HOME=$home ALSOFT_DRIVERS=null XDG_SESSION_TYPE=x11 \
    xvfb-run -a -s "-screen 0 1280x720x24" "$0" "$program"
  exit
fi

cd "$XDG_DATA_HOME"
cp -r "$root/data/sample" sample
"$program" play sample --pack sample --seed 1 --lang en --workbench --do \
  'sandbox [{"apply": "strength", "stacks": 3, "to": "source"}, {"apply": "vulnerable", "stacks": 2}, {"block": 5, "to": "target"}];
   play slash 0; end; end' &
window=$!
trap 'kill $window' EXIT

# Waits until the window is at rest, and a jq condition holds for what it shows.
await() {
  for _ in {1..200}; do
    sleep 0.3
    if jq -e ".settled and (${1:-true})" "$CARDTREE_SCREEN_FILE" >/dev/null 2>&1; then return; fi
  done
  echo "the window never showed: ${1:-anything}" >&2
  exit 1
}

send() {
  local inputs
  inputs=$(jq .inputs "$CARDTREE_SCREEN_FILE")
  xdotool "$@"
  await ".inputs > $inputs"
}

# Clicks the first control whose name starts with this.
click() {
  local x y
  read -r x y < <(jq -r --arg name "$1" \
    'first(.spots | to_entries[] | select(.key | startswith($name))).value | @tsv' "$CARDTREE_SCREEN_FILE")
  xdotool mousemove "$x" "$y"
  sleep 0.5
  send click 1
}

shoot() {
  send mousemove 1275 4 click 1
  mkdir -p "$root/docs/images"
  ffmpeg -nostdin -loglevel error -y -f x11grab -draw_mouse 0 -video_size 1280x720 -i "$DISPLAY" -frames:v 1 \
    -vf 'split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=dither=none' "$root/docs/images/$1.png"
}

await '.screen == "workbench"'
xdotool search --class cardtree windowmove 0 0 windowfocus --sync
for key in Prior Prior; do send key "$key"; done
click attack
send click --repeat 2 --delay 120 1
send key --repeat 7 Right
shoot workbench

cards=sample/cards/tallow.json
sed -i '0,/"attack": 8/s//"attack": 12/' "$cards"
await '.reloads == 1'
sed -i '0,/"attack": 12/s//"atack": 12/' "$cards"
await '.errors != ""'
click Actors
shoot workbench-reload
sed -i 's/"atack": 12/"attack": 8/' "$cards"
await '.reloads == 2'

send key Next
send key Next
click Sandbox
click search
send type scorch
shoot workbench-sandbox

click Sheets
shoot workbench-sheets
