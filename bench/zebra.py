"""Times reasoning-gym's zebra generator, without its import, and prints the result as JSON."""

import json
import re
import sys
import time

from reasoning_gym import create_dataset

count, people, traits = map(int, sys.argv[1:])
start = time.process_time()
puzzles = list(create_dataset("zebra_puzzles", size=count, seed=1, num_people=people, num_characteristics=traits))
seconds = time.process_time() - start
clues = sum(len(re.findall(r"^\d+\. ", puzzle["question"], re.MULTILINE)) for puzzle in puzzles)
print(json.dumps({"seconds": seconds, "clues": clues / count}))
