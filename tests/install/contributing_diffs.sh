#!/usr/bin/env bash
# The diffs in docs/contributing.md still apply to the project.
# shellcheck source=tests/install/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

awk '/^```$/ { file = "" } file { print > file } /^```diff$/ { file = ++count ".diff" }' \
  "$root/docs/contributing.md"
for number in 1 2 3; do
  git -C "$root" apply --check "$scratch/$number.diff" || fail "renew diff $number of docs/contributing.md"
done
