"""Every sound effect. The tuned ones share the key of A minor."""

from kit.synth import CHIME, METAL, REED, Sound, noise, together, tone, tune

# Sounds that play many times a turn are written this much quieter than the rest.
PEAKS = {"draw": 0.2, "play": 0.3, "flutter": 0.35, "swing": 0.4}


def std() -> dict[str, Sound]:
    """The sounds of the default animations."""
    return {
        "hit": together((0, noise(0.14, 2600, 500)), (0, tone(0.2, 170, glide=0.3))),
        "block": together((0, tone(0.3, 523, METAL)), (0, noise(0.05, 3000, 1500)), (0, tone(0.1, 140))),
        "heal": tune(0.07, 0.45, CHIME, 3, 7, 10, 15),
        "draw": noise(0.09, 1500, 3600, 0.4),
        "play": together((0, noise(0.13, 2600, 900, 0.3)), (0.07, tone(0.07, 220, glide=0.6))),
        "buff": together((0, tone(0.3, 220, REED, 2, 0.3)), (0.14, tune(0.06, 0.3, CHIME, 7, 12))),
        "debuff": together((0, tone(0.42, 330, REED, 0.5, 0.1)), (0.03, tone(0.42, 311, REED, 0.5, 0.1))),
        "die": together((0, tone(0.6, 196, REED, 0.25)), (0.05, noise(0.6, 1400, 150, 0.15))),
        "win": together((0, tune(0.11, 0.5, REED, -9, -5, -2, 3)), (0.46, tune(0.02, 1.2, CHIME, -9, 3, 7, 10, 15))),
        "loss": together((0, tune(0.28, 0.8, REED, -5, -7, -9, -12)), (0.84, tone(1.2, 110, METAL))),
    }


def sample() -> dict[str, Sound]:
    """The sample game's own sounds."""
    return {
        "thud": together((0, noise(0.12, 2000, 400)), (0, tone(0.22, 150, glide=0.3))),
        "chop": together((0, noise(0.15, 3000, 600)), (0, tone(0.18, 185, glide=0.3))),
        "crack": together((0, noise(0.05, 3400, 1800)), (0.02, noise(0.13, 2300, 500)), (0, tone(0.2, 165, glide=0.3))),
        "swing": noise(0.2, 500, 3000, 0.55),
        "fire": together(
            (0, noise(0.5, 300, 1500, 0.2)), *((0.06 * i, noise(0.02, 3000 + i, 2000)) for i in (1, 3, 4, 6))
        ),
        "blast": together((0, noise(0.7, 1500, 70)), (0, tone(0.6, 100, glide=0.3))),
        "moon": together((0, tune(0.04, 0.4, CHIME, 12, 19, 24)), (0, tone(0.3, 660, glide=2, attack=0.3))),
        "flutter": together(*((0.05 * i, noise(0.05, 900 + 150 * i, 1500, 0.4)) for i in range(6))),
        "chime": tune(0.06, 0.4, CHIME, 19, 24),
        "bell": together((0, tone(1.2, 220, METAL)), (0, tone(1.2, 111))),
        "alarm": tune(0.045, 0.12, METAL, *(15, 19) * 5),
        "squelch": together(
            (0, tone(0.14, 130, REED, 3)), (0.09, tone(0.16, 330, glide=0.3)), (0, noise(0.2, 500, 1300))
        ),
        "croak": together(*((0.035 * i, tone(0.05, 110 + 7 * i, REED)) for i in range(7))),
        "caw": together(*((start, tone(0.2, pitch, REED, 0.7, 0.15)) for start in (0, 0.2) for pitch in (620, 665))),
        "howl": together((0, tone(0.5, 300, CHIME, 1.6, 0.7)), (0.3, tone(0.7, 470, CHIME, 0.8, 0.15))),
        "rumble": together((0, noise(0.6, 260, 70, 0.1)), (0, tone(0.5, 62, REED, 0.7))),
        "gloom": together((0, tune(0.05, 0.9, REED, -24, -18, -13)), (0, noise(0.8, 2200, 200, 0.4))),
        "gulp": together(*((0.1 * i, tone(0.09, 200 + 50 * i, glide=2.2)) for i in range(3))),
    }
