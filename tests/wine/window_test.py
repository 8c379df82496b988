"""The window under wine, with real clicks, and the game that cardtree.exe exports."""

import array
import json
import os
import re
import shutil
import subprocess

from programs import LINUX, UNPACKED, USER_FOLDER, WINDOWS, Case, run, wait_until

BATTLE = ["sample", "--seed", "1"]
# Every Windows 10 has these.
SYSTEM_NAMES = (
    "advapi32 avrt bcrypt gdi32 imm32 kernel32 msvcrt mswsock ole32 opengl32 "
    "shell32 user32 winmm ws2_32"
)
SYSTEM_LIBRARIES = {f"{name}.dll" for name in SYSTEM_NAMES.split()}


def xdotool(*words):
    return run("xdotool", *map(str, words)).stdout.decode()


def window_named(title):
    found = subprocess.run(
        ["xdotool", "search", "--onlyvisible", "--name", title],
        capture_output=True,
        check=False,
    )
    return found.stdout.decode().partition("\n")[0]


def headers(program):
    return run("x86_64-w64-mingw32-objdump", "-p", program).stdout.decode()


class WindowCase(Case):
    def setUp(self):
        shutil.rmtree(USER_FOLDER, ignore_errors=True)
        self.folder = self.new_folder()
        played = run(*LINUX, "run", *BATTLE, "--bot", "greedy", "--json")
        self.won = json.loads(played.stdout)

    def open(self, words, title, user_folder):
        """Starts the program with its sound going to a file."""
        user_folder.mkdir(parents=True, exist_ok=True)
        (user_folder / "settings.json").write_text(
            '{"format": 1, "speed": 4, "reduced_motion": true}'
        )
        (self.folder / "sound.ini").write_text(
            "drivers = wave\nsample-type = int16\n[wave]\nfile = sound.wav\n"
        )
        self.inputs = 0
        self.program = self.start(
            *words,
            cwd=self.folder,
            stderr=subprocess.PIPE,
            env=os.environ | {"CARDTREE_SCREEN_FILE": "화면.json", "ALSOFT_CONF": "sound.ini"},
        )
        self.rest()
        self.window = wait_until("the window", lambda: window_named(title))
        # With no window manager, nothing else gives it the keyboard.
        xdotool("windowfocus", "--sync", self.window)

    def rest(self):
        def has_rested():
            if self.program.poll() is not None:
                self.fail(f"it ended: {self.program.stderr.read().decode()}")
            file = self.folder / "화면.json"
            try:
                self.screen = json.loads(file.read_bytes())
            except FileNotFoundError:
                return False
            return self.screen["inputs"] >= self.inputs and self.screen["settled"]

        wait_until("the window to come to rest", has_rested)

    def click(self, widget):
        x, y = self.screen["spots"][widget]
        xdotool("mousemove", "--window", self.window, int(x), int(y), "click", 1)
        self.inputs += 2
        self.rest()

    def press(self, key):
        xdotool("key", key)
        self.inputs += 1
        self.rest()

    def give(self, commands):
        for command in commands:
            if command == "end":
                self.click("button end_turn")
                continue
            _, card, *enemy = command.split()
            self.click(f"card {card}")
            self.click(f"enemy {enemy[0]}" if enemy else "hero 0")

    def assert_won(self, replay):
        self.assertEqual(self.screen["result"], "win")
        run(*LINUX, "verify", replay)
        self.assertEqual(json.loads(replay.read_bytes())["commands"][-1]["hash"], self.won["hash"])


class Window(WindowCase):
    def test_the_mouse_wins_the_sample_battle(self):
        words = [*WINDOWS, "play", *BATTLE, "--record", "승리.json"]
        self.open(words, "cardtree - The Causeway", USER_FOLDER)
        self.give(self.won["commands"])
        self.assert_won(self.folder / "승리.json")

        sound = (self.folder / "sound.wav").read_bytes()
        samples = array.array("h", sound[1024 : len(sound) // 2 * 2])
        self.assertGreater(max(samples), 1000)

        self.press("F1")
        self.assertEqual(self.screen["screen"], "workbench")
        self.program.kill()
        self.assertEqual(self.program.stderr.read(), b"")


class ExportedGame(WindowCase):
    def setUp(self):
        super().setUp()
        self.game = self.folder / "게임"
        sample = UNPACKED / "data/sample"
        run(*WINDOWS, "export", sample, "--for", "windows", "--out", self.game)
        self.exe = self.game / "Last Light.exe"

    def test_it_continues_a_save_and_is_won_by_mouse(self):
        name = json.loads((self.game / "game.json").read_bytes())["id"]
        saves = USER_FOLDER / "games" / name / "saves/sample"
        saves.mkdir(parents=True)
        first, *rest = self.won["commands"]
        run(*LINUX, "run", *BATTLE, "--do", first, "--record", saves / "save.json")

        self.open(["wine", self.exe], "Last Light", saves.parents[1])
        self.assertEqual((self.screen["screen"], self.screen["saves"]), ("menu", 1))
        self.press("Return")
        self.give(rest)
        self.assert_won(saves / "save.json")
        self.click("button main_menu")
        self.assertEqual(os.listdir(saves), [])

    def test_it_says_in_a_box_that_it_cannot_start(self):
        shutil.rmtree(self.game / "data")
        program = self.start("wine", self.exe.rename(self.game / "Broken.exe"))
        box = wait_until("the message box", lambda: window_named("^Broken$"))
        xdotool("windowfocus", "--sync", box)
        wait_until("OK to end it", lambda: xdotool("key", "Return") or program.poll())
        self.assertEqual(program.poll(), 1)

    def test_it_has_its_icon_and_no_console_and_needs_nothing_installed(self):
        self.assertIn("(Windows GUI)", headers(self.exe))

        run("wrestool", "--extract", "--type=14", "-o", "a.ico", self.exe, cwd=self.folder)
        run("icotool", "--extract", "a.ico", cwd=self.folder)
        sides = []
        for picture in self.folder.glob("a_*.png"):
            raw = ["-f", "rawvideo", "-pix_fmt", "rgba", "-"]
            pixels = array.array("I", run("ffmpeg", "-i", picture, *raw).stdout)
            self.assertGreater(len(set(pixels)), 2)
            sides.append(len(pixels) ** 0.5)
        self.assertCountEqual(sides, [16, 24, 32, 48, 64, 256])

        for program in [*self.game.glob("*.[ed][xl][el]"), *UNPACKED.rglob("cardtree.[ed]*")]:
            needed = set(re.findall(r"dll name: (.+)", headers(program).lower()))
            beside = {name.lower() for name in os.listdir(program.parent)}
            self.assertLessEqual(needed, SYSTEM_LIBRARIES | beside, program)
