"""Reads the script that `augmentation` exports, and prints the processor time of its twins on one thread.

Loading is not timed, the optimiser is the faster fused one, and the twins are scored as often as the figure's are.
"""

import sys
import time
from typing import Any

import torch

SCORINGS = 1200 // 20 + 1


def main() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    definitions = sys.stdin.read().partition("\nprint(")[0].replace(", lr=", ", fused=True, lr=")
    script: dict[str, Any] = {}
    exec(definitions, script)
    torch.optim.SGD([torch.zeros(1)])  # The first optimiser imports much of PyTorch.
    start = time.thread_time()
    for model in script["train"](), script["train"](1.5, 12):
        with torch.no_grad():
            for _ in range(SCORINGS):
                for x, y in (script["x"], script["y"]), (script["x_test"], script["y_test"]):
                    script["criterion"](model(x), y)
    print(time.thread_time() - start)


if __name__ == "__main__":
    main()
