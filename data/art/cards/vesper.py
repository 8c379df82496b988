"""Pictures for Vesper's cards."""

from cards.staging import BLAZE, DUSK, FEN, IRON, MIDNIGHT, Picture, actor, moths, picture, prop, streaks
from kit.light import COLD, burst, flame, glow, halo, motes, trail
from kit.palette import BLUE, GOLD, LILAC, MINT, MOON, SKY, WHITE
from kit.shapes import oval
from kit.svg import at, fill, line

PICTURES: dict[str, Picture] = {
    "moonbeam": picture(
        MIDNIGHT,
        fill("M10 -24L130 -50V10Z", MOON, 0.7),
        actor("vesper", -62, 112, 0.9, strike=0.45, cast=0.3),
        burst(34, -20, 36, COLD),
    ),
    "wing_veil": picture(FEN, halo(0, 0, 74, MINT), actor("vesper", 22, 144, 1.1, guard=0.8, blink=1)),
    "call_moth": picture(DUSK, prop("moon", -66, -30, 0.6), motes(0, 0, 70, MINT, 10), prop("moth", 10, 4, 1.35, 14)),
    "swarm": picture(
        FEN,
        streaks(MINT, -14),
        moths((-84, 36, 0.4), (-56, -34, 0.5), (-26, 24, 0.65), (16, -40, 0.5), (84, -34, 0.45), (54, 22, 0.9)),
    ),
    "crescent_cut": picture(
        MIDNIGHT,
        at(-50, 20, trail(110, -100, 30, COLD)),
        at(50, -20, trail(110, 80, 210, COLD)),
        prop("moon", 0, 0, 0.95, 30),
    ),
    "stargaze": picture(MIDNIGHT, prop("stars", 62, -28, 0.85), prop("spyglass", -36, 22, 1.35)),
    "omen": picture(DUSK, prop("discards", 0, 40, 1.0), halo(0, -18, 56, LILAC), prop("eye", 0, -18, 1.1)),
    "shed_scales": picture(
        FEN, motes(0, 24, 60, GOLD, 26), motes(0, 30, 90, MINT, 18), prop("moth", -10, -28, 1.0, -24)
    ),
    "tailwind": picture(IRON, streaks(WHITE), actor("vesper", 10, 104, 0.9, run=1), prop("wind", -84, 34, 0.55)),
    "chrysalis": picture(FEN, glow(0, 10, 80, MINT), prop("cocoon", 0, -4, 1.65)),
    "waxing_moon": picture(
        MIDNIGHT, prop("moon", -78, 26, 0.45), prop("moon", -26, 6, 0.72), prop("full_moon", 54, -10, 1.1)
    ),
    "ebb_and_flow": picture(
        MIDNIGHT,
        prop("full_moon", 0, -26, 0.8),
        *(
            fill(f"M-130 {y}" + "q22 4 34 -24q2 24 22 24" * 5 + "V90H-130Z", c)
            for y, c in ((36, BLUE), (58, SKY), (80, MOON))
        ),
    ),
    "keepsake": picture(DUSK, prop("deck", 62, 16, 0.7, 16), prop("locket", -20, -6, 1.5, 10)),
    "still_pond": picture(
        FEN, *(line(oval(0, 40, r, r * 0.28), MINT, 2, 1.3 - r / 110) for r in (60, 84, 110)), prop("lily", 0, 0, 1.3)
    ),
    "long_night": picture(MIDNIGHT, prop("eclipse", -58, -22, 0.95), prop("hourglass", 34, 4, 1.3, 14)),
    "nightshade": picture(DUSK, prop("nightshade", -10, 0, 1.45), prop("venom", 76, 34, 0.45)),
    "sleep_dust": picture(
        DUSK,
        actor("reed_lancer", 20, 124, 1.15, blink=1, guard=0.2),
        motes(-10, -20, 70, GOLD, 22),
        moths((-78, -38, 0.5)),
    ),
    "flutter": picture(
        IRON, prop("discards", -52, 20, 0.8, -20), prop("deck", 58, -10, 0.8, 20), moths((0, -18, 0.75))
    ),
    "to_the_flame": picture(
        BLAZE, prop("candle", 0, 16, 1.4), moths((-62, -26, 0.6), (60, -36, 0.5), (76, 26, 0.42), (-80, 36, 0.36))
    ),
    "silk_snare": picture(
        DUSK,
        actor("rook", 10, 112, 1.15, hurt=1),
        line("M-130 -50L130 30M-130 50L130 -20M-130 10L130 60M-60 -90L50 90", LILAC, 3),
        prop("spool", -82, 28, 0.7, -20),
    ),
    "brood_lamp": picture(
        FEN, glow(0, 0, 100, GOLD), prop("lantern", 0, -2, 1.45), moths((-70, -20, 0.5), (68, 22, 0.55), (62, -48, 0.3))
    ),
    "falling_star": picture(
        MIDNIGHT, at(44, 30, flame(0, 0, 170, 0.2, 0, COLD), turn=-58, wide=0.7), prop("star", 32, 22, 0.95, 20)
    ),
    "hush": picture(
        IRON, actor("bell_snail", 0, 66, 1.05, blink=1), prop("cloud", 62, 48, 0.9), prop("cloud", -72, 58, 0.7)
    ),
    "star_chart": picture(MIDNIGHT, prop("chart", -6, 0, 1.55, -8), prop("compass", 78, 40, 0.6)),
    "moth_eaten": picture(FEN, prop("broken_shield", 0, 2, 1.35), moths((-58, -30, 0.5), (56, 30, 0.55))),
    "full_moon": picture(MIDNIGHT, prop("full_moon", 0, -6, 1.7), actor("vesper", 8, 76, 0.58, cast=1)),
}
