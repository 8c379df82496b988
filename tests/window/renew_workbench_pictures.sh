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
cat >sample/cards/new.json <<'END'
{ "cards": { "cinder_dance": { "type": "attack", "cost": 0, "target": "enemy", "effects": [{ "repeat": 4, "effects": [{ "attack": 2 }] }] } } }
END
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

# Points at the control of this name, or else the first whose name starts with this.
point_at() {
  local x y
  read -r x y < <(jq -r --arg name "$1" \
    '.spots | .[$name] // first(to_entries[] | select(.key | startswith($name))).value | @tsv' "$CARDTREE_SCREEN_FILE")
  xdotool mousemove "$x" "$y"
  sleep 0.5
}

click() {
  point_at "$1"
  send click 1
}

# Types a value into the inspector's field for each key: fill KEY VALUE [KEY VALUE]...
fill() {
  while (($# > 0)); do
    click "field $1"
    send type -- "$2"
    send key Return
    shift 2
  done
}

# Adds an effect to the selected part, and fills its fields.
add() {
  click Add
  click "add $1"
  fill "${@:2}"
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
send key Prior
for _ in 1 2; do send key Down; done
click attack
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

# A card that has only its rules gets an animation, in the editor alone.
click Sandbox
click search
send key ctrl+a
send type cinder
click "add cinder_dance"
click Play
click Cinder
click Animate
click New
click Create
click "item strike"
add sprite picture slash at cue on target size 190
add particles picture ember at cue on target
add sound name swing
send key ctrl+s
await '.unsaved == 0'
send key Prior
for _ in 1 2; do send key Down; done
send key --repeat 5 Right
click "item sprite"
shoot workbench-animate

click animations
point_at sample:moth_volley
xdotool click 1 sleep 2 # A preview loops, so the window rests only once it is paused.
send key space
shoot workbench-preview
