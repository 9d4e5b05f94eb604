"""A sealed LAN of real laptops: network namespaces on a bridge with no way out.

def test_something(lan):
    ann, bob = lan.laptop(), lan.laptop()          # 10.77.0.1 and 10.77.0.2, each with its own HOME
    host = ann.start(*PYTHON, "-m", "p2pcards", "host", ...)
    host.wait_for("Friday")
"""

import os
import re
import secrets
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

import pytest

PYTHON = (sys.executable, "-u")
ROOT = Path(__file__).parents[3]
PATIENCE = 40
"""Seconds that a test waits for what should come much sooner."""


@pytest.fixture
def lan(tmp_path):
    if sys.platform != "linux" or os.geteuid() != 0:
        pytest.skip("network namespaces need root on Linux")
    if missing := [tool for tool in ("ip", "nft") if shutil.which(tool) is None]:
        pytest.skip(f"a sealed LAN needs iproute2 and nftables, and {missing[0]} is missing")
    with ExitStack() as cleanup:
        yield Lan(tmp_path, cleanup)


def _run(*command, input=None):
    done = subprocess.run(command, input=input, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, f"{command}: {done.stderr}"


class Namespace:
    def __init__(self, name, cleanup):
        self.name = name
        made = subprocess.run(["ip", "netns", "add", name], capture_output=True, text=True)
        if made.returncode:
            pytest.skip(f"network namespaces can't be made here: {made.stderr.strip()}")
        cleanup.callback(_run, "ip", "netns", "del", name)

    def ip(self, *commands):
        _run("ip", "-n", self.name, "-batch", "-", input="\n".join(commands) + "\n")

    def filter(self, hook, *rules):
        """Replaces the nftables rules at a hook, such as "input". With none, all passes."""
        chain = f"add chain inet test {hook} {{ type filter hook {hook} priority 0; }}"
        script = ["add table inet test", chain, f"flush chain inet test {hook}"]
        script += [f"add rule inet test {hook} {rule}" for rule in rules]
        _run("ip", "netns", "exec", self.name, "nft", "-f", "-", input="\n".join(script) + "\n")


class Lan:
    def __init__(self, folder, cleanup):
        self._name = f"p2p-{secrets.token_hex(4)}"
        self._folder = folder
        self._cleanup = cleanup
        self._numbers = count(1)
        self._laptops = []
        self._blocked = set()
        self._switch = Namespace(f"{self._name}-switch", cleanup)
        self._switch.ip("link add name br0 type bridge mcast_snooping 0", "link set br0 up")

    def laptop(self, address=None):
        """A new laptop, at the next free address or at one like "fd77::1/64"."""
        number = next(self._numbers)
        laptop = Laptop(f"{self._name}-{number}", self._folder / f"home{number}", self._cleanup)
        laptop.port = f"port{number}"
        self._switch.ip(
            f"link add name {laptop.port} type veth peer name eth0 netns {laptop.name}",
            f"link set {laptop.port} master br0 up",
        )
        laptop.ip("link set lo up", "link set eth0 up")
        laptop.take(address or f"10.77.0.{number}/24")
        self._laptops.append(laptop)
        return laptop

    def cut(self, laptop):
        """Unplugs the laptop at the switch, so that it isn't told."""
        self._switch.ip(f"link set {laptop.port} nomaster")

    def mend(self, laptop):
        self._switch.ip(f"link set {laptop.port} master br0")

    def move(self, laptop):
        """Gives the laptop a new address in place of its old one."""
        laptop.ip("addr flush dev eth0")
        laptop.take(f"10.77.0.{next(self._numbers)}/24")

    def block(self, one, other):
        """Drops all that passes between two laptops at their present addresses."""
        self._blocked |= {(one, other), (other, one)}
        self._apply_blocks()

    def unblock(self, one, other):
        self._blocked -= {(one, other), (other, one)}
        self._apply_blocks()

    def lose(self, percent):
        """Drops that share of the packets that come to each present laptop from the LAN."""
        for laptop in self._laptops:
            rules = [f'iifname "eth0" numgen random mod 100 < {percent} drop'] if percent else []
            laptop.filter("prerouting", *rules)

    def _apply_blocks(self):
        for laptop in self._laptops:
            laptop.filter("input", *(f"ip saddr {b.host} drop" for a, b in self._blocked if a is laptop))


class Laptop(Namespace):
    def __init__(self, name, home, cleanup):
        super().__init__(name, cleanup)
        self.home = home
        self._cleanup = cleanup
        home.mkdir()

    def take(self, address):
        self.host = address.partition("/")[0]
        self.ip(f"addr add {address} dev eth0" + " nodad" * (":" in address))

    def start(self, *command):
        """Starts a process here, in the laptop's home. It is killed when the test ends."""
        kept = {k: v for k, v in os.environ.items() if not k.startswith(("XDG_", "P2PCARDS_", "LC_", "LANG"))}
        environment = kept | {"HOME": str(self.home), "LANG": "C.UTF-8", "PYTHONPATH": str(ROOT)}
        process = Process(["ip", "netns", "exec", self.name, *map(str, command)], self.home, environment)
        self._cleanup.callback(process.close)
        return process

    def run(self, *command):
        """Runs a process to its end, and returns it."""
        process = self.start(*command)
        process.wait()
        return process


class Process:
    """`lines` has what it has printed so far, on both streams."""

    def __init__(self, command, folder, environment):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self._popen = subprocess.Popen(
            command, cwd=folder, env=environment, encoding="utf-8", errors="replace", **pipes
        )
        self.lines = []
        self._seen = 0
        self._ended = False
        self._printed = threading.Condition()
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    @property
    def output(self):
        return "\n".join(self.lines)

    @property
    def code(self):
        return self._popen.poll()

    def wait_for(self, pattern, timeout=PATIENCE):
        """The match in the next line that has one, after the line that the last call found."""

        def find():
            while self._seen < len(self.lines):
                self._seen += 1
                if match := re.search(pattern, self.lines[self._seen - 1]):
                    return match
            return self._ended

        with self._printed:
            found = self._printed.wait_for(find, timeout)
        assert isinstance(found, re.Match), f"{pattern!r} never came:\n{self.output}"
        return found

    def wait(self, timeout=PATIENCE):
        """Its exit code."""
        self._reader.join(timeout)
        assert not self._reader.is_alive(), f"still running:\n{self.output}"
        return self._popen.wait(timeout)

    def type(self, line):
        print(line, file=self._popen.stdin, flush=True)

    def interrupt(self):
        self._popen.send_signal(signal.SIGINT)

    @contextmanager
    def asleep(self):
        """Like a closed lid."""
        self._popen.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._popen.send_signal(signal.SIGCONT)

    def kill(self):
        self._popen.kill()
        self.wait()

    def close(self):
        with self._popen:
            self.kill()

    def _read(self):
        for line in self._popen.stdout:
            with self._printed:
                self.lines.append(line.rstrip("\n"))
                self._printed.notify_all()
        with self._printed:
            self._ended = True
            self._printed.notify_all()
