"""p2pcards refuses a libsodium that would let a cheat through."""

import subprocess
import sys
from pathlib import Path

import pytest

from p2pcards.crypto import sodium
from p2pcards.crypto.group import G, hash_to_point
from p2pcards.errors import Problem
from tests.support.logs.cheats import ORDER_TWO

LOG = Path(__file__).parents[2] / "protocol" / "vectors" / "logs" / "valid-go-fish-ended-early.p2plog"


def test_the_probe_is_the_base_point_plus_the_point_of_order_two():
    assert sodium.add(bytes(G), ORDER_TWO) == sodium._MIXED_ORDER
    assert sodium.is_sound()


@pytest.mark.parametrize(
    "lax", ["is_valid_point = lambda point: True", "multiply = lambda scalar, point: point"]
)
def test_the_program_does_not_run_if_either_function_takes_it(lax, tmp_path):
    code = f"from p2pcards.crypto import sodium; sodium.{lax}; from p2pcards.cli.main import main; main()"
    command = [sys.executable, "-c", code, "verify", "--lang", "en", "--data-dir", tmp_path, LOG]
    ran = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60, check=False)
    assert (ran.returncode, ran.stdout) == (1, "")
    assert ran.stderr.startswith("This laptop's libsodium")


def test_hashing_to_a_point_gives_up_if_addition_refuses_every_candidate(monkeypatch):
    def refuse(*points):
        raise sodium.SodiumRefused

    monkeypatch.setattr(sodium, "add", refuse)
    with pytest.raises(Problem, match="sodium-unfit"):
        hash_to_point("test", b"never hashed before")
