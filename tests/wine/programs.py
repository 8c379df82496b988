"""The two programs that the tests compare, and the folders that they work in."""

import os
import pathlib
import subprocess
import tempfile
import time
import unittest

ROOT = pathlib.Path(__file__).resolve().parents[2]
UNPACKED = pathlib.Path(os.environ["CARDTREE_WINDOWS"])
LINUX = [ROOT / "build/cardtree"]
WINDOWS = ["wine", UNPACKED / "cardtree.exe"]
USER_FOLDER = ROOT / "build/wine/drive_c/users/사용자/AppData/Roaming/cardtree"
PATIENCE = 60


def run(*words, cwd=None, status=0, **variables):
    """What the command printed. It must end with that status."""
    finished = subprocess.run(
        words,
        cwd=cwd,
        env=os.environ | variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=PATIENCE,
        check=False,
    )
    if finished.returncode != status:
        raise AssertionError(f"{words} gave {finished.returncode}:\n{finished.stderr.decode()}")
    return finished


def wait_until(what, condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.02)
    return result


def files_under(folder):
    return {
        str(file.relative_to(folder)): file.read_bytes()
        for file in folder.rglob("*")
        if file.is_file()
    }


class Case(unittest.TestCase):
    def new_folder(self):
        """Its name is in no one code page."""
        made = tempfile.TemporaryDirectory(prefix="한글 é 🃏 ")
        return pathlib.Path(self.enterContext(made))

    def start(self, *words, **options):
        """A program that runs beside the test, and no longer."""
        program = self.enterContext(subprocess.Popen(words, stdin=subprocess.DEVNULL, **options))
        self.addCleanup(program.kill)
        return program
