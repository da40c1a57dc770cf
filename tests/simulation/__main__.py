"""`python -m tests.simulation FIRST [COUNT]` plays those seeds. One seed alone shows its traceback."""

import sys

from tests.simulation.evening import Evening

first, count = int(sys.argv[1]), int((*sys.argv, 1)[2])
failed = 0
for seed in range(first, first + count):
    try:
        Evening(seed).play()
    except Exception as error:
        if count == 1:
            raise
        failed += 1
        print(f"seed {seed}: {type(error).__name__}: {error}"[:300], flush=True)
print(f"{count - failed} of {count} seeds pass")
sys.exit(bool(failed))
