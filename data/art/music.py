"""The sample's music. It is in A minor and C, like the sound effects. Each piece quotes the title's rising fifth."""

from collections.abc import Callable

from kit.instruments import Samples, bass, bell, drum, flute, harp, horn, lute, music_box, reed, shaker, snare, strings
from kit.score import Score, Voice


def last_light() -> Samples:
    """The title: a slow waltz. A flute has the tune, the music box answers it, and the strings lift the last part."""
    score = Score(84, 3, "Am F C G Am Dm F E  Am F C G F Dm E Am  F G Em Am Dm Am Dm E")
    opening = "A4 E5:1.5 D5:.5 | C5 A4 C5 | G5:1.5 F5:.5 E5 | D5:2 B4"
    question = "C5 E5 A5 | F5:1.5 E5:.5 D5 | C5 D5 A4 | B4:2.5 r:.5"
    answer = "A4 C5 F5 | A5:1.5 G5:.5 F5 | E5 B4 G#4 | A4:2.5 r:.5"
    lift = """A5:2 G5:.5 F5:.5 | G5:2 D5 | E5 G5 B5 | C6:1.5 B5:.5 A5 |
              F5 A5 D5 | E5:1.5 C5:.5 A4 | D5 F5 E5:.5 D5:.5 | E5 B4:1.5 r:.5"""
    score.tune(Voice(flute, 0.5, 0.1), 0, f"{opening} | {question} | {opening} | {answer} | {lift}")
    score.tune(Voice(music_box, 0.2, 0.5, 0.7), 7, "r E6:.5 B5:.5 G#5 | A5:3 | r A5 F6 | E6:3 | r G5:.5 B5:.5 D6")
    score.tune(Voice(music_box, 0.2, 0.5, 0.7), 15, "r C6:.5 E6:.5 A6")
    below = "C4:3 | A3:2 F4 | E4:3 | G4:2 D4 | F4:3 | D4:2 A3 | B3:2 D4 | C4:3"
    score.tune(Voice(strings, 0.24, -0.25), 8, below)
    score.tune(Voice(horn, 0.17, -0.2), 16, "C4:3 | B3:2 D4 | G4:3 | E4:2 C4 | D4:2 F4 | C4:3 | A3:2 F4 | G#3:3")
    score.figure(Voice(harp, 0.3, -0.4), range(16), "E2", "023432")
    score.figure(Voice(harp, 0.26, -0.4), range(16, 24), "E2", "023456543")
    score.figure(Voice(bass, 0.3, 0, 0.1), range(8, 24), "A1", "0--")
    score.pad(Voice(strings, 0.05, 0.3), range(16), "G3")
    score.pad(Voice(strings, 0.12, 0.3), range(16, 24), "C4")
    score.tune(Voice(bell, 0.14, 0.3, 0.9), 0, "A3:3")
    return score.mix(-21)


def causeway() -> Samples:
    """Battles: a reel. The shawm's tune, again with the flute, a broad middle part, and a lull that builds back."""
    verse = "Am Am G Am F C Dm E  Am Am G Am F G Em Am"
    score = Score(126, 4, f"{verse}  F G C Am Dm Am Bb E  Am F Dm E Am F Esus E")
    call = """A4 E5:1.5 D5:.5 C5:.5 B4:.5 | A4:.5 B4:.5 C5:.5 D5:.5 E5 A5 |
              G5:1.5 D5:.5 B4:.5 D5:.5 G5:.5 F5:.5 | E5 C5:.5 A4:.5 E5:1.5 r:.5"""
    first = "F5:1.5 E5:.5 F5:.5 A5:.5 G5:.5 F5:.5 | E5 C5 G4 C5:.5 E5:.5 | D5:.5 F5:.5 A5 F5:.5 E5:.5 D5 | B4 G#4 E4 r"
    second = "F5:.5 E5:.5 F5:.5 G5:.5 A5 C6 | B5:1.5 A5:.5 G5 D5 | E5:.5 G5:.5 B5 G5:.5 E5:.5 B4 | A4:3 r"
    broad = """C5:2 F5 A5 | B5:3 G5 | C6:1.5 B5:.5 G5 E5 | A5:3 E5 |
               F5:1.5 G5:.5 A5 D5 | E5:1.5 D5:.5 C5 A4 | D5:2 F5 D5 | E5:2 G#5 B5"""
    lull = "A5 E6:2 D6 | C6:2 A5:2 | F5 D6:2 A5 | B5:4 | A5 E6:2 D6 | C6:2 F6:2 | E6:4 | B5:2 G#5:2"
    score.tune(Voice(reed, 0.36, 0.15, 0.3), 0, f"{call} | {first}")
    score.tune(Voice(reed, 0.26, -0.15, 0.3), 8, f"{call} | {second}", -1)
    score.tune(Voice(flute, 0.42, 0.25), 8, f"{call} | {second} | {broad}")
    score.tune(Voice(horn, 0.3, -0.2), 16, broad, -1)
    score.tune(Voice(music_box, 0.34, 0.3, 0.6), 24, lull)
    score.figure(Voice(lute, 0.3, -0.5, 0.25), range(16), "E3", "02320232")
    score.figure(Voice(harp, 0.22, -0.5), range(16, 32), "E3", "02343212")
    score.figure(Voice(bass, 0.5, 0, 0.05), range(24), "E1", "3-.3-.2-")
    score.figure(Voice(bass, 0.42, 0, 0.05), range(24, 28), "E1", "3---")
    score.figure(Voice(bass, 0.45, 0, 0.05), range(28, 32), "E1", "33333333")
    score.pad(Voice(strings, 0.1, 0.4), range(8, 32), "G3")
    score.rhythm(Voice(drum, 0.6, 0, 0.15), range(24), "B1", "x..x..x.")
    score.rhythm(Voice(drum, 0.45, 0, 0.15), range(28, 32), "B1", "x.x.x.x.")
    score.rhythm(Voice(snare, 0.36, 0.2, 0.3), range(8, 24), "G3", "..x...x.")
    score.rhythm(Voice(snare, 0.26, 0.2, 0.3), range(7, 32, 8), "G3", "........x.xx.xxx")
    score.rhythm(Voice(shaker, 0.2, 0.55, 0.1), range(32), "A4", "x.xxx.xxx.xxx.xx")
    return score.mix(-21)


def long_dark() -> Samples:
    """The boss: seven beats to the bar over a flattened second. The title's tune breaks through in the third part."""
    dark = "Am Am Bb Am Am Gm Bb E"
    score = Score(138, 3.5, f"{dark} {dark}  Am F C G F Dm Bb E  Dm Dm Am Am Bb Bb E E")
    threat = """A3 E4 Eb4:1.5 | E4:2 C4:.5 B3:.5 A3:.5 | Bb3 F4 D4:1.5 | E4:2 A3:1.5 |
                A3 E4 A4:1.5 | Bb4 G4 D4:1.5 | F4 D4 Bb3:1.5 | B3:2 G#3:1.5"""
    hope = """A4 E5:2 D5:.5 | C5 A4 C5:1.5 | G5:1.5 F5:.5 E5:1.5 | D5:2 B4:1.5 |
              A4 C5 F5:1.5 | A5:1.5 G5:.5 F5:1.5 | F5 D5 Bb5:1.5 | G#5:2 E5:1.5"""
    climb = """D4 F4 A4:1.5 | D5:2 C5:.5 A4:.5 F4:.5 | E4 A4 C5:1.5 | E5:2 D5:.5 C5:.5 A4:.5 |
               F4 Bb4 D5:1.5 | F5:2 E5:.5 D5:.5 Bb4:.5 | B4 E5 F5:1.5 | E5:2 G#4:1.5"""
    score.tune(Voice(horn, 0.46, -0.1), 0, f"{threat} | {threat}")
    score.tune(Voice(reed, 0.28, 0.3), 8, threat, 1)
    score.tune(Voice(flute, 0.5, 0.2), 16, hope)
    score.tune(Voice(horn, 0.3, -0.2), 16, hope, -1)
    score.tune(Voice(horn, 0.4, -0.1), 24, climb)
    score.tune(Voice(reed, 0.2, 0.3), 24, climb, -1)
    score.figure(Voice(lute, 0.3, -0.55, 0.2), range(16), "E2", "3353534")
    score.figure(Voice(harp, 0.22, -0.55), range(16, 24), "E3", "02345432023432")
    score.figure(Voice(lute, 0.28, 0.55, 0.2), range(24, 32), "E3", "03230323032123")
    score.figure(Voice(bass, 0.6, 0, 0.05), range(32), "E1", "0-3-030")
    score.pad(Voice(strings, 0.13, 0.4), range(8, 32), "A3")
    score.rhythm(Voice(bell, 0.36, 0.35, 0.8), range(0, 20, 4), "A3", "x")
    score.rhythm(Voice(drum, 0.75, 0, 0.25), range(32), "A1", "x.x.x..")
    score.rhythm(Voice(drum, 0.4, -0.3, 0.25), range(1, 32, 2), "E2", "..........xxxx")
    score.rhythm(Voice(snare, 0.38, 0.2, 0.3), range(8, 32), "F3", "..x..xx")
    score.rhythm(Voice(shaker, 0.2, 0.5, 0.1), range(8, 32), "A4", "xxxxxxx")
    return score.mix(-20)


def moor_road() -> Samples:
    """Between battles: the music box walks in C over the harp, and a low flute brings it home."""
    score = Score(66, 4, "C Em F C Am Em F G  F Am Dm Gsus")
    walk = """C5 G5:1.5 F5:.5 E5 | B4:1.5 D5:.5 E5:2 | A4 C5:.5 F5:.5 A5 G5:.5 F5:.5 | E5:3 r |
              A4 E5:1.5 D5:.5 C5 | B4 G5 E5:2 | F5:.5 E5:.5 C5 A4 C5 | D5:3 r"""
    home = "A4:1.5 G4:.5 A4 C5 | E5:2 C5 A4 | F4 A4 D5:1.5 C5:.5 | D5:2 G4:1.5 r:.5"
    score.tune(Voice(music_box, 0.42, 0.25, 0.7), 0, walk)
    score.tune(Voice(flute, 0.15, -0.1, 0.6), 4, "E4:4 | G4:4 | A4:2 F4:2 | G4:2 B4:2")
    score.tune(Voice(flute, 0.28, -0.1, 0.6), 8, home)
    score.tune(Voice(music_box, 0.14, 0.5, 0.9), 8, "r:2 F6 C6 | r:2 A5 E6 | r:2 F6 A5 | r:2 C6 D6")
    score.figure(Voice(harp, 0.26, -0.4, 0.6), range(12), "F2", "0234.32.")
    score.pad(Voice(strings, 0.05, 0.3, 0.7), range(12), "G3")
    return score.mix(-24)


MUSIC: dict[str, Callable[[], Samples]] = {
    "last_light": last_light,
    "causeway": causeway,
    "long_dark": long_dark,
    "moor_road": moor_road,
}
