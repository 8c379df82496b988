# shellcheck shell=bash
# Goes to the project's root, and installs this folder's npm packages if they have changed.
cd "$(dirname "${BASH_SOURCE[0]}")" || exit
if ! cmp -s package-lock.json node_modules/.installed; then
  npm ci --ignore-scripts --loglevel=error >&2 || exit
  cp package-lock.json node_modules/.installed
fi
PATH=$PWD/node_modules/.bin:$PATH
cd ../.. || exit
