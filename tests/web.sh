#!/bin/sh
# Builds and lints the site, and plays it in the Chromium on your PATH.
#
#     web.sh              all of that
#     web.sh OPTION...    only `playwright test OPTION...`, on the last build
#     web.sh measure      the size and the solvers' times, of the last build
set -eu
cd "$(dirname "$0")/.."
CHROMIUM=$(command -v chromium || command -v chromium-browser || command -v google-chrome) || {
    echo "Missing: chromium" >&2
    exit 1
}
export CHROMIUM

if [ $# = 0 ]; then
    scripts/web.sh
    scripts/web.sh lint
    set -- --project=phone --project=desktop
elif [ "$1" = measure ]; then
    set -- --project=measure --workers=1
fi
exec npx playwright test --config tests/web "$@"
