#!/usr/bin/env bash
# Puts a small real model through the whole pipeline, on loopback. It scores badly: the point is that real replies
# are stored, read and reported.
#
#   scripts/real-model.sh [SET]   run SET, or three fresh pairs, then a few strain cases, and report
#   scripts/real-model.sh serve   only serve the model, until Ctrl-C
#
# Needs python3, curl, and either llama-server on PATH or micromamba. Downloads go to TRAPSET_MODEL_DIR.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
work=${TRAPSET_MODEL_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/trapset/real-model}
port=${TRAPSET_MODEL_PORT:-8137}
model=SmolLM2-135M-Instruct
mkdir -p "$work"

PATH=$PATH:$work/llama/bin
command -v llama-server >/dev/null || micromamba create -qy -p "$work/llama" -c conda-forge 'llama.cpp=*=cpu*'

if [ ! -f "$work/$model-f32.gguf" ]; then
  python3 -m venv "$work/venv"
  "$work/venv/bin/pip" install -q gguf huggingface_hub ml_dtypes safetensors
  "$work/venv/bin/python" "$root/scripts/to-gguf.py" "HuggingFaceTB/$model" "$work/partial.gguf"
  mv "$work/partial.gguf" "$work/$model-f32.gguf"
fi

# Like the weights, the cache is in single precision: see to-gguf.py.
serve=(llama-server --model "$work/$model-f32.gguf" --alias "$model" --host 127.0.0.1 --port "$port"
  --ctx-size 8192 --cache-type-k f32 --cache-type-v f32 --flash-attn off
  --parallel 1 --threads "${TRAPSET_MODEL_THREADS:-1}")
if [ "${1:-}" = serve ]; then exec "${serve[@]}"; fi

"${serve[@]}" >"$work/server.log" 2>&1 &
server=$!
trap 'kill "$server" 2>/dev/null' EXIT
until curl -sf --noproxy '*' "http://127.0.0.1:$port/health" >/dev/null; do
  kill -0 "$server" 2>/dev/null || { echo "The server stopped. See $work/server.log" >&2; exit 1; }
  sleep 1
done

(cd "$root" && npm run -s build)
trapset() { node "$root/dist/src/cli/main.js" "$@"; }
out=$(mktemp -d "$work/try-XXXXXX")
set=${1:-$out/set.jsonl}
[ $# -gt 0 ] || trapset generate --out "$set" --traps 3 --controls 3

served=(--model "compatible:$model" --base-url "http://127.0.0.1:$port/v1" --concurrency 1)
tokens=${TRAPSET_MODEL_TOKENS:-400}

trapset run "$set" "${served[@]}" --runs 1 --max-tokens "$tokens" --out "$out/run" >/dev/null
trapset score "$out/run" --explain 2>/dev/null
echo
trapset report "$out/run" 2>/dev/null
echo

# An adversarial case alone takes over 40 calls. The other three take 16, with four techniques and a conversation.
trapset strain "$set" "${served[@]}" --max-tokens "$tokens" --out "$out/strain" \
  --puzzles 1 --type real_world_tension representational update
echo
trapset diagnose "$out/strain" 2>/dev/null
echo "The replies are in $out" >&2
