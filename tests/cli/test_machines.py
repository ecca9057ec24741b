"""Runs the manual's recipe for several machines over ssh, with a kill on the way, and resumes it.

Both machines are one sshd on the loopback address. Its keys, its configuration and the home folder
of its sessions are in a scratch folder.
"""

import json
import os
import re
import shutil
import signal
import socketserver
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ["EXACTMIRRORS_PROGRAM"]
ENDLESS = ROOT / "benchmarks/boards/slow/knight.txt"  # no search proves it within a test

SERVER_CONFIGURATION = """
HostKey "{folder}/host-key"
AuthorizedKeysFile "{folder}/user-key.pub"
AuthenticationMethods publickey
StrictModes no
PermitUserRC no
UsePAM {pam}
SetEnv "HOME={folder}" "PATH={folder}/bin:{path}"
"""
CLIENT_CONFIGURATION = """
HostName 127.0.0.1
Port {port}
BatchMode yes
IdentityFile "{folder}/user-key"
IdentitiesOnly yes
IdentityAgent none
HostKeyAlias test
UserKnownHostsFile "{folder}/known-hosts"
GlobalKnownHostsFile /dev/null
KexAlgorithms curve25519-sha256
"""
# The machines' `exactmirrors` records each job's exit code. While the file `killing` exists, the
# kernel kills the worker that is on one endless board, by a limit on its CPU time. The job with
# the other endless board is killed as a whole, once it has written its first line.
WRAPPER = """#!/bin/sh
[ "$SSH_CONNECTION" ] || exit 99
[ -e killing ] && boards=$*
case $boards in
*kills-worker*)
    ulimit -t 1
    "{program}" "$@" ;;
*kills-job*)
    ulimit -t 60
    mkfifo lines
    "{program}" "$@" >lines &
    exec <lines
    head -n 1
    kill -KILL $!
    wait $! ;;
*) "{program}" "$@" ;;
esac
code=$?
echo $code >>exits
[ $code = 137 ] && kill -KILL $$
exit $code
"""


def recipe() -> str:
    section = (ROOT / "docs/heuristics.md").read_text("utf-8").split("# Several machines\n")[1]
    return section.split("```sh\n")[1].split("```")[0]


def row_board(width: int) -> str:
    """A flat mirror in the last cell sends the beam back, so the optimum is 2 * width - 1."""
    return f"1 {width}\n{'?' * width}\n1\n0 1\n"


def needs_pam() -> bool:
    """Without PAM, an sshd that root runs refuses an account whose password is locked."""
    return os.geteuid() == 0 and bool(re.search("^root:!", Path("/etc/shadow").read_text(), re.M))


class SeveralMachines(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        self.write_client_configuration(self.start_server())
        self.write("bin/exactmirrors", WRAPPER.format(program=PROGRAM)).chmod(0o755)
        self.write("machines", "2/first\n2/second\n")

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return path

    def start_server(self) -> int:
        """Returns the port. The test holds it and starts `sshd -i` for each connection, so no
        other program can take the port first."""
        sshd = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")
        assert sshd, "sshd is missing: install openssh-server"
        for key in ("host-key", "user-key"):
            keygen = ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key]
            subprocess.run(keygen, cwd=self.folder, check=True)
        if os.geteuid() == 0:
            # Root's sshd needs this empty folder, which only starting the service would make.
            Path("/run/sshd").mkdir(mode=0o755, exist_ok=True)
        pam = "yes" if needs_pam() else "no"
        text = SERVER_CONFIGURATION.format(folder=self.folder, path=os.environ["PATH"], pam=pam)
        log = self.write("sshd.log", "")
        command = [sshd, "-i", "-f", str(self.write("sshd.conf", text)), "-E", str(log)]

        class Session(socketserver.BaseRequestHandler):
            def handle(self) -> None:
                subprocess.run(command, stdin=self.request, stdout=self.request, check=False)

        server = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Session)
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return server.server_address[1]

    def write_client_configuration(self, port: int) -> None:
        self.write("known-hosts", "test " + (self.folder / "host-key.pub").read_text())
        self.write("ssh.conf", CLIENT_CONFIGURATION.format(folder=self.folder, port=port))

    def run_recipe(self, job_exits: list[int]) -> None:
        """Fails unless the jobs that run have these exit codes, and the recipe's follows them."""
        exits = self.write("exits", "")
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.folder),
            "PARALLEL_SSH": "ssh -F ssh.conf",
        }
        command = ["sh", "-c", recipe()]
        done = subprocess.run(
            command, cwd=self.folder, env=environment, stdin=subprocess.DEVNULL, check=False
        )
        log = (self.folder / "sshd.log").read_text()
        self.assertCountEqual(map(int, exits.read_text().split()), job_exits, log)
        self.assertEqual(done.returncode != 0, any(job_exits))

    def test_a_resumed_run_has_each_board_once(self) -> None:
        # The recipe makes three jobs of these, and each of the first two has an endless board.
        names = [f"boards/{number:03}.txt" for number in range(110)]
        names[20], names[70] = "boards/020-kills-worker.txt", "boards/070-kills-job.txt"
        names[5], names[105] = "boards/005 it's a 판.txt", "boards/105 $HOME *.txt"
        boards = {name: row_board(width) for width, name in enumerate(names, 1)}
        for name, text in boards.items():
            self.write(name, ENDLESS.read_text() if "kills" in name else text)
        killing = self.write("killing", "")
        self.run_recipe([4, 128 + signal.SIGKILL, 0])
        self.assertFalse((self.folder / "references.jsonl").exists())

        # The endless boards only held their jobs until the kill, and now give way to quick ones.
        killing.unlink()
        for name, text in boards.items():
            self.write(name, text)
        expected = [(name, "optimal", 2 * width - 1) for width, name in enumerate(names, 1)]
        for job_exits in ([0, 0], []):
            self.run_recipe(job_exits)
            lines = map(json.loads, (self.folder / "references.jsonl").read_bytes().splitlines())
            found = [(line["board"], line["status"], line.get("strength")) for line in lines]
            self.assertCountEqual(found, expected)


if __name__ == "__main__":
    unittest.main()
