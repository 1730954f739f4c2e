#!/usr/bin/env bash
# Runs exported tasks in the real promptfoo and Inspect against a scripted server, and fails unless their figures
# equal trapset's own.
#
# Needs Linux, python3, unshare and ip. The tools take about 2 GB in TRAPSET_HARNESS_DIR.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
work=${TRAPSET_HARNESS_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/trapset/harnesses}
mkdir -p "$work/promptfoo"
work=$(cd "$work" && pwd)

# This is the last promptfoo that runs on Node 20.
[ -x "$work/promptfoo/node_modules/.bin/promptfoo" ] ||
  npm install --prefix "$work/promptfoo" --no-audit --no-fund promptfoo@0.121.20
if [ ! -x "$work/inspect/bin/inspect" ]; then
  python3 -m venv "$work/inspect"
  "$work/inspect/bin/pip" install -q inspect-ai==0.3.298 openai
fi
(cd "$root" && npm run -s build)

out=$(mktemp -d "$work/try-XXXXXX")
isolate=(unshare --net)
[ "$(id -u)" = 0 ] || isolate+=(--map-root-user)

# promptfoo posts an event even with telemetry off, so the tools get loopback alone, and none of the user's variables.
exec env -i HOME="$out" PATH="$work/promptfoo/node_modules/.bin:$work/inspect/bin:$PATH:/usr/sbin:/sbin" \
  "${isolate[@]}" sh -c 'ip link set lo up && exec node "$0" "$1"' "$root/scripts/try-harnesses.js" "$out"
