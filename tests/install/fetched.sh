#!/usr/bin/env bash
# Builds the example with FetchContent, from a git repository that holds the working tree's files.
# That compiles the libraries a second time, so .ci/run does it and `./dev test` does not.
# shellcheck source=tests/install/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

git init --quiet --initial-branch=main origin
cp -r "$root"/{CMakeLists.txt,.cmake,core,view,app,data,tests} origin
git -C origin add .
git -C origin -c user.name=test -c user.email= -c commit.gpgsign=false commit --quiet --message test

check_example docs/embedding -DCARDTREE_GIT_URL="file://$scratch/origin" -DCMAKE_UNITY_BUILD=ON

built=$(cd example/build/_deps/cardtree-build && find . -name '*.dir' -printf '%f\n' | sort | xargs)
[[ $built == 'cardtree_core.dir cardtree_view.dir' ]] || fail "more than the libraries: $built"
