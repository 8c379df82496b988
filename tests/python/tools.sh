# shellcheck shell=bash
# Sets `root`, and `tools` to a conda environment with Python and all that the wheel needs.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=.cmake/cross/toolchains.sh
source "$root/.cmake/cross/toolchains.sh"
need_conda python python=3.12 pip 'scikit-build-core>=1.1' 'nanobind>=2.12' 'numpy>=2' 'gymnasium>=1.2' \
  mypy pytest || exit
tools=$cache/python

# Builds the wheel in build-python/, installs it outside the checkout, and goes there.
install_wheel() {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  # The build lies as deep as build/ and has the same compiler, so ccache has its objects.
  CCACHE_BASEDIR=$root CXX=${CXX:-c++} CC=${CC:-cc} "$tools/bin/python" -m pip install --quiet \
    --no-index --no-build-isolation --no-deps --root-user-action=ignore --target "$scratch/site" \
    --config-settings=build-dir="$root/build-python" "$root"
  cd "$scratch" || exit
  export PYTHONPATH=$scratch/site PYTHONDONTWRITEBYTECODE=1 OMP_NUM_THREADS=1
}
