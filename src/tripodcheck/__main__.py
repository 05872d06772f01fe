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
    sys.exit(main())


if __name__ == "__main__":
    start()
