"""Run one side of the speed benchmark in a process of its own, taking orders as lines of JSON."""

import json
import os
import sys
import time
from importlib import import_module
from pathlib import Path

import cv2
import inputs


def main(module, folder):
    replies, sys.stdout = os.fdopen(os.dup(1), "w", buffering=1), sys.stderr
    os.dup2(2, 1)  # what the libraries print must not mix with the replies
    side, photos = import_module(f"sides.{module}"), inputs.photos_in(folder)
    cv2.setNumThreads(1)
    work = None
    for line in sys.stdin:
        match json.loads(line):
            case ["recipe", name]:
                reply = bool(work := side.recipe(name, photos))
            case ["files", name, files] if hasattr(side, "files"):
                reply = bool(work := side.files(name, f"{folder}/{files}"))
            case ["step", name, size, count] if hasattr(side, "step"):
                size = inputs.SIZES[size]
                reply = bool(
                    work := side.step(name, inputs.collage(photos, size), inputs.boxes_on(size, count))
                )
            case ["time", calls]:
                start = time.process_time()
                for _ in range(calls):
                    work()
                reply = (time.process_time() - start) / calls
            case ["peak"]:
                status = Path("/proc/self/status").read_text()  # getrusage would count the parent's peak too
                reply = int(status.split("VmHWM:")[1].split()[0]) / 1024
            case _:
                reply = False
        print(json.dumps(reply), file=replies)


if __name__ == "__main__":
    main(*sys.argv[1:])
