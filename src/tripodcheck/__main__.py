"""Starts the command."""

import gc
import os
import sys


def start() -> None:
    """A run is short, so spare it idle BLAS threads and the collector's passes over what is imported."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()
    from tripodcheck.cli import main

    gc.freeze()
    gc.enable()
    status = main()
    try:
        sys.stdout.flush()
    except BrokenPipeError:  # or Python would try again as it exits, and change the status
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)


if __name__ == "__main__":
    start()
