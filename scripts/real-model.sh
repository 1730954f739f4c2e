#!/usr/bin/env bash
# Puts a small real model through the whole pipeline, on loopback. It scores badly: the point is that real replies
# are stored, read and reported.
#
#   scripts/real-model.sh [SET]   run SET, or three fresh pairs, then a few strain cases, and report
#   scripts/real-model.sh serve   only serve the model, until Ctrl-C
#   scripts/real-model.sh servers try long prompts, schemas and tools on llama.cpp and on Ollama
#
# Needs python3, curl, and either llama-server (and ollama) on PATH or micromamba. Downloads go to TRAPSET_MODEL_DIR.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
work=${TRAPSET_MODEL_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/trapset/real-model}
port=${TRAPSET_MODEL_PORT:-8137}
model=SmolLM2-135M-Instruct
mkdir -p "$work"

PATH=$PATH:$work/llama/bin:$work/ollama/bin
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

# The model's own template has no place for tools.
if [ "${1:-}" = servers ]; then
  cat >"$work/tools.jinja" <<'TEMPLATE'
{% if tools %}<|im_start|>system
Tools: {{ tools | tojson }}<|im_end|>
{% endif %}{% for m in messages %}<|im_start|>{{ m.role }}
{{ m.content or '' }}{% for c in m.tool_calls or [] %}<tool_call>{"name": "{{ c.function.name }}", "arguments": {{ c.function.arguments | tojson }}}</tool_call>{% endfor %}<|im_end|>
{% endfor %}{% if add_generation_prompt %}<|im_start|>assistant
{% endif %}
TEMPLATE
  serve+=(--jinja --chat-template-file "$work/tools.jinja")
fi

"${serve[@]}" >"$work/server.log" 2>&1 &
server=$!
trap 'kill "$server" 2>/dev/null' EXIT
until curl -sf --noproxy '*' "http://127.0.0.1:$port/health" >/dev/null; do
  kill -0 "$server" 2>/dev/null || { echo "The server stopped. See $work/server.log" >&2; exit 1; }
  sleep 1
done

(cd "$root" && npm run -s build)

if [ "${1:-}" = servers ]; then
  node "$root/scripts/try-server.js" "compatible:$model" "http://127.0.0.1:$port/v1"
  kill "$server"
  command -v ollama >/dev/null || micromamba create -qy -p "$work/ollama" -c conda-forge 'ollama=*=cpu*'
  cat >"$work/Modelfile" <<MODELFILE
FROM ./$model-f32.gguf
PARAMETER num_thread ${TRAPSET_MODEL_THREADS:-1}
TEMPLATE """{{ if .Tools }}<|im_start|>system
Tools: {{ .Tools }}<|im_end|>
{{ end }}{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}{{ if .ToolCalls }}{{ range .ToolCalls }}<tool_call>{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}</tool_call>{{ end }}{{ end }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
MODELFILE
  export OLLAMA_HOST=127.0.0.1:$((port + 1)) OLLAMA_MODELS=$work/ollama-models OLLAMA_NO_CLOUD=1
  ollama serve >"$work/ollama.log" 2>&1 &
  server=$!
  until ollama list >/dev/null 2>&1; do
    kill -0 "$server" 2>/dev/null || { echo "The server stopped. See $work/ollama.log" >&2; exit 1; }
    sleep 1
  done
  ollama create small -f "$work/Modelfile" 2>/dev/null
  node "$root/scripts/try-server.js" ollama:small "http://$OLLAMA_HOST"
  exit
fi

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
