# shellcheck shell=bash
# Sourced by `run` and `lint`. Sets $GODOT, and makes the scratch folder $work.

GODOT=$(tests/godot/get-godot)
export GODOT
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Usage: checked COMMAND...
# Godot exits with 0 after most errors, so this also fails on any that it prints. Its settings and
# user:// are in the scratch folder.
checked() {
  local status=0
  XDG_DATA_HOME=$work/home XDG_CONFIG_HOME=$work/home XDG_CACHE_HOME=$work/home \
    timeout 900 "$@" >"$work/log" 2>&1 || status=$?
  if ((status != 0)) || grep -q 'ERROR\|leaked' "$work/log"; then
    cat "$work/log" >&2
    echo "godot: failed, with status $status: $*" >&2
    return 1
  fi
  grep '^godot: ' "$work/log" || true
}
