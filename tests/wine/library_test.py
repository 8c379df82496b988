"""cardtree.dll, as the zip has it."""

import shutil

from programs import ROOT, UNPACKED, Case, run


class Library(Case):
    def build_and_run(self, source):
        host = UNPACKED / "host.exe"
        flags = ["-I", UNPACKED / "include", "-L", UNPACKED / "lib", "-lcardtree"]
        run("x86_64-w64-mingw32-gcc-posix", source, "-o", host, *flags)
        self.addCleanup(host.unlink)
        return run("wine", host, "data", cwd=UNPACKED).stdout.replace(b"\r\n", b"\n")

    def test_the_c_example_prints_what_the_manual_shows(self):
        """In a host with no manifest, whose own code page is not UTF-8."""
        example = ROOT / "docs/c-api"
        printed = self.build_and_run(example / "main.c")
        self.assertEqual(printed, (example / "output.txt").read_bytes())

    def test_each_frozen_program_passes(self):
        """They give a sound's path to `fopen`, which needs UTF-8 as the code page."""
        manifest = UNPACKED / "host.exe.manifest"
        shutil.copy(ROOT / "app/player/windows/program.manifest", manifest)
        self.addCleanup(manifest.unlink)
        programs = list(ROOT.glob("tests/c_api/frozen/*/program.c"))
        self.assertTrue(programs)
        for program in programs:
            self.build_and_run(program)
