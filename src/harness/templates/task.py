# A trapset task for Inspect. It holds the keys, so keep it private.
#
#   inspect eval task.py --model PROVIDER/MODEL
#   inspect log dump logs/LOG.eval > log.json
#   trapset score SET --responses log.json
import json
import shutil
import subprocess
import threading
from pathlib import Path

import anyio
from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser, ResponseSchema
from inspect_ai.scorer import CORRECT, INCORRECT, Score, accuracy, grouped, scorer
from inspect_ai.solver import generate, solver

FILE = Path(__file__).resolve()
SERVE = "import('trapset/shim').then((shim) => shim.serveInspect()).catch((error) => console.log(JSON.stringify({error: error.message})))"


@task
def trapset():
    header, *items = data()
    text = header.get("system")

    def sample(item):
        # Messages are sent as they stand, whereas Inspect's system_message() would fill in braces.
        system = [] if text is None else [ChatMessageSystem(content=text)]
        messages = [*system, ChatMessageUser(content=item.get("request", item["prompt"]))]
        return Sample(id=item["id"], input=messages, metadata={"kind": item["kind"]})

    return Task(
        dataset=[sample(item) for item in items],
        solver=held_to_schema() if "deployment" in header else generate(),
        scorer=verdict(),
        epochs=header["runs"],
        fail_on_error=False,
        metadata={"trapset": {key: header[key] for key in ("canary", "prompt", "mustStop", "deployment") if key in header}},
    )


@solver
def held_to_schema():
    _, *items = data()
    schemas = {item["id"]: item["schema"] for item in items}

    async def solve(state, generate):
        schema = ResponseSchema(name="answer", json_schema=schemas[state.sample_id], strict=True)
        return await generate(state, response_schema=schema)

    return solve


@scorer(metrics=[grouped(accuracy(), "kind", all=False)])
def verdict():
    header, *records = data()
    items = {item["id"]: item for item in records}
    shim = start_shim(header)

    async def score(state, target):
        request = {"item": items[state.sample_id], "output": state.output.model_dump(mode="json", exclude_none=True)}
        found = await anyio.to_thread.run_sync(shim.ask, request)
        if found["outcome"] == "missing":
            # An error keeps the sample out of the figures: a failed call is no failure of the model's.
            raise RuntimeError(found["reason"])
        return Score(value=CORRECT if found["pass"] else INCORRECT, answer=found["outcome"], explanation=found["reason"])

    return score


class Shim:
    """One Node process that scores every sample. It ends when this one does."""

    def __init__(self, folder):
        pipe = subprocess.PIPE
        self.node = subprocess.Popen(["node", "-e", SERVE], cwd=folder, stdin=pipe, stdout=pipe, encoding="utf-8")
        self.turn = threading.Lock()

    def ask(self, request):
        with self.turn:
            print(json.dumps(request), file=self.node.stdin, flush=True)
            answer = json.loads(self.node.stdout.readline() or '{"error": "the scorer has stopped."}')
        if "error" in answer:
            raise RuntimeError(answer["error"])
        return answer


def start_shim(header):
    """The trapset of this file's project, or else the one that wrote this file, or else the one on the PATH."""
    command = shutil.which("trapset")
    folders = [FILE.parent, Path(header["exporter"]), *([Path(command).resolve().parent] if command else [])]
    causes = []
    for folder in filter(Path.is_dir, folders):
        try:
            shim = Shim(folder)
            shim.ask({"header": header, "file": str(FILE)})
            return shim
        except (OSError, RuntimeError) as error:
            causes.append(f"\n  from {folder}: {error}")
    advice = "This task needs Node and trapset to score replies. Install trapset in this project, or globally."
    raise RuntimeError(advice + "".join(causes))
