"""`python -m exactmirrors` runs the program inside the package, which need not be on the PATH."""

import os
import signal
import subprocess
import sys

from exactmirrors._library import _location


def main() -> int:
    command = [_location("exactmirrors.exe" if os.name == "nt" else "exactmirrors"), *sys.argv[1:]]
    if os.name == "posix":
        os.execv(command[0], command)
    # Windows cannot replace a process. The program gets Ctrl-C too, and must be left to finish.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main())
