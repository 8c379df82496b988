"""cardtree.exe does what the Linux program does."""

import json
import os
import re
import shutil
import subprocess

from programs import LINUX, ROOT, UNPACKED, WINDOWS, Case, files_under, run

PACK = "카드🃏"


class Commands(Case):
    maxDiff = None

    def assert_same(self, commands, prepare=lambda folder: None):
        """Each program gets a folder and the commands, as pairs of a status and words."""
        results = []
        for program in (LINUX, WINDOWS):
            folder = self.new_folder()
            prepare(folder)
            printed = []
            for status, words in commands:
                finished = run(*program, *words.split(" "), cwd=folder, status=status)
                printed.append(words + "\n" + (finished.stdout + finished.stderr).decode())
            results.append(("".join(printed), files_under(folder)))
        (printed, files), (windows_printed, windows_files) = results
        self.assertEqual(printed, windows_printed)
        self.assertEqual(files.keys(), windows_files.keys())
        for name, content in files.items():
            self.assertTrue(content == windows_files[name], name)

    def test_playing_gives_the_same_bytes(self):
        self.assert_same(
            [
                (0, "run sample --bot greedy --lang ko --record 전투.json"),
                (0, "run last_light --bot random --json"),
                (0, "timeline sample --do end"),
                (0, "text --lang ja"),
                (0, "verify ."),
                (0, "sim sample --battles 50 --breakdown --csv"),
                (1, "run sample --pack 없음/없음"),
            ]
        )

    def test_authoring_gives_the_same_bytes(self):
        def prepare(folder):
            shutil.copytree(ROOT / "data/starter", folder / PACK)
            (folder / "틀림/속").mkdir(parents=True)
            (folder / "틀림/pack.json").write_text(
                '{"pack": {"id": "p", "format": 1}, "sheets": {"a": "속/그림.png"}}'
            )
            (folder / "틀림/속/그림.png").write_text("no picture")
            (folder / "틀림/속/카드.json").write_bytes(b'{\r\n"cards": {"a": {"cots": 1}}}\r\n')

        self.assert_same(
            [
                (0, "new fresh/pack"),
                (0, f"check {PACK}"),
                (1, "check 틀림"),
                (0, f"test {PACK} --battles 3"),
                (0, f"table {PACK} --out 표.csv"),
                (0, f"table {PACK} --import 표.csv"),
                (0, f"translate {PACK} --lang ko --out {PACK}/ko.po"),
                (0, "schema --out 틀.json"),
            ],
            prepare,
        )

    def test_a_path_may_be_written_as_on_windows(self):
        folder = self.new_folder()
        pack = "Z:" + str(folder / PACK).replace("/", "\\")
        run(*WINDOWS, "new", pack)
        for name in (pack, pack + "\\", f".\\{PACK}"):
            checked = run(*WINDOWS, "check", name, "--strict", cwd=folder)
            self.assertEqual(checked.stdout, b"no faults\n")

    def test_a_suggested_command_is_quoted_for_windows(self):
        for name, word in [
            ("my pack", '"my pack"'),
            ("it's $(1) 100%", "'it''s $(1) 100%'"),
        ]:
            made = run(*WINDOWS, "new", name, cwd=self.new_folder())
            self.assertIn(f"cardtree check {word}\n", made.stdout.decode())

    def test_the_deepest_legal_command_fits_every_thread(self):
        effects = [{"block": 1}, {"dive": "n - 1"}]
        for _ in range(20):
            effects = [{"repeat": "min(n, 1)", "effects": effects}]
        enemy = {"hp": 9, "moves": {"hit": {"effects": [{"attack": 999}]}}}
        pack = {
            "pack": {"id": "deep", "format": 1},
            "actions": {"dive": {"params": ["n"], "effects": effects}},
            "cards": {"try": {"effects": [{"dive": 500}]}},
            "battles": {"b": {"heroes": [{"hp": 9, "deck": {"try": 1}}], "enemies": [enemy]}},
        }
        self.assert_same(
            [
                (0, "run b --pack . --bot greedy --quiet"),
                (0, "sim b --pack . --battles 4 --threads 2 --csv"),
            ],
            lambda folder: (folder / "pack.json").write_text(json.dumps(pack)),
        )

    def test_render_draws_the_same_picture_and_film(self):
        self.assert_same(
            [
                (0, "render sample --lang ko --out 그림.png"),
                (0, "render sample --do end --size 160x90 --fps 5 --out 영화.gif"),
            ]
        )

    def test_an_ffmpeg_in_the_current_folder_is_not_run(self):
        folder = self.new_folder()
        (UNPACKED / "ffmpeg.exe").rename(folder / "ffmpeg.exe")
        self.addCleanup((folder / "ffmpeg.exe").rename, UNPACKED / "ffmpeg.exe")
        failed = run(*WINDOWS, "render", "sample", "--out", "a.gif", cwd=folder, status=1)
        self.assertIn(b"cannot start ffmpeg: No such file", failed.stderr)
        self.assertEqual(os.listdir(folder), ["ffmpeg.exe"])

    def test_each_program_joins_the_others_server(self):
        for server, client in [(WINDOWS, LINUX), (LINUX, WINDOWS)]:
            folder = self.new_folder()
            flags = ["--port", "0", "--linger", "0", "--record", "함께.json"]
            serving = self.start(
                *server, "serve", "sample", *flags, cwd=folder, stdout=subprocess.PIPE
            )
            address = re.search(r"127\.0\.0\.1:\d+", serving.stdout.readline().decode())
            joined = run(*client, "join", address[0], "--bot", "greedy", "--json")
            self.assertIn(json.loads(joined.stdout)["result"], ["win", "loss"])
            self.assertEqual(serving.wait(), 0)
            run(*LINUX, "verify", "함께.json", cwd=folder)
            self.assertCountEqual(os.listdir(folder), ["함께.json", "함께.json.keys"])
