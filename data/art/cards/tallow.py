"""Pictures for Tallow's cards."""

from cards.staging import AMBER, BLAZE, DUSK, FEN, IRON, Picture, actor, fires, picture, prop, streaks
from kit.light import COLD, WARM, burst, flame, glow, halo, motes, smoke, trail, twinkle
from kit.palette import FIRE, GOLD, INK, MINT, STEEL, WAX, WOOD
from kit.shapes import box, oval
from kit.svg import at, fill, line

PICTURES: dict[str, Picture] = {
    "slash": picture(BLAZE, actor("tallow", -52, 104, 0.92, strike=0.85, windup=0.12, smear=1)),
    "buckler_up": picture(IRON, actor("tallow", -22, 142, 1.15, guard=1), burst(62, 10, 30, COLD)),
    "kindle": picture(AMBER, prop("match", 0, 6, 1.4), motes(0, -10, 70, GOLD, 12)),
    "twin_flame": picture(BLAZE, flame(-56, 52, 112, 0.1, -20), flame(56, 52, 112, 0.6, 20), prop("blades")),
    "wildfire": picture(BLAZE, fires(70, 130), actor("turnip_reaper", 10, 140, 0.9, hurt=1), fires(96, 70)),
    "brand": picture(BLAZE, burst(30, -24, 62), prop("brand", 0, 4, 1.4), smoke(56, -20, 60, WAX)),
    "anvil_drop": picture(AMBER, prop("anvil", 0, 38, 1.2), burst(-4, 2, 48), prop("hammer", 30, -22, 0.95, -110)),
    "gather_warmth": picture(
        BLAZE, at(0, 0, trail(92, 100, 260), trail(92, -80, 80)), prop("heart", 0, 4, 1.1), flame(0, 22, 48)
    ),
    "steal_the_spark": picture(
        FEN, actor("wisp", 44, 70, 1.0, hurt=1), streaks(MINT), prop("lantern", -46, 0, 1.3, -14)
    ),
    "stray_spark": picture(
        AMBER, prop("deck", -46, 20, 0.95, -14), line("M-30 -10Q0 -80 20 -10T70 -24", GOLD, 4), burst(70, -26, 40)
    ),
    "flare_up": picture(BLAZE, fires(90, 140), actor("tallow", 6, 186, 1.1, cast=1)),
    "bank_the_coals": picture(
        IRON, glow(0, 20, 90, FIRE), smoke(-20, 0, 74, STEEL), smoke(22, 0, 60, STEEL, 0.4), prop("coals", 0, 16, 1.4)
    ),
    "folded_steel": picture(
        IRON, prop("blade", -56, 6, 0.9, -20), prop("blade", 56, 6, 0.9, -70), prop("sword", 0, 0, 1.25, -45)
    ),
    "old_faithful": picture(
        AMBER,
        halo(0, -6, 62, GOLD),
        prop("sword", 0, 2, 1.25, 135),
        fill(oval(0, 84, 70, 28), INK),
        twinkle(20, -40, 16),
    ),
    "powder_keg": picture(BLAZE, burst(0, 0, 110, WARM, 13), prop("keg", 0, 0, 1.3, 12)),
    "long_fuse": picture(DUSK, prop("keg", 78, 24, 0.75), prop("fuse", -26, 0, 1.5)),
    "run_through": picture(
        BLAZE,
        streaks(GOLD),
        actor("drip", 62, 48, 0.8, hurt=1),
        actor("drip", 6, 48, 0.8, hurt=1),
        prop("sword", -42, 14, 1.2, 45),
    ),
    "both_ends": picture(DUSK, glow(-60, 20, 60, FIRE), glow(60, -20, 60, FIRE), prop("taper", 0, 0, 1.6, 68)),
    "buckler_bash": picture(AMBER, streaks(WAX), burst(54, 0, 64), prop("buckler", -6, 0, 1.25, 20)),
    "fan_the_flames": picture(
        BLAZE, flame(40, 66, 130, 0.3, 46), flame(84, 70, 80, 0.7, 50), prop("wind", -54, 4, 1.1)
    ),
    "hot_wax": picture(
        AMBER, prop("candle", -34, -4, 1.3, 38), prop("wax_drop", 42, 14, 0.55), prop("wax_drop", 72, 46, 0.4)
    ),
    "hearth": picture(AMBER, prop("hearth", 0, 10, 1.55), prop("teacup", 84, 54, 0.45)),
    "wax_seal": picture(
        IRON,
        at(0, 0, fill(box(-78, -48, 156, 96, 6), WAX), line("M-78 -48L0 8L78 -48", WOOD, 2), turn=-8),
        prop("seal", 0, 12, 1.05),
    ),
    "sunrise": picture(
        BLAZE, prop("sun", 0, 14, 1.9), fill(oval(0, 110, 170, 58), INK), actor("tallow", 0, 56, 0.5, rise=1)
    ),
    "bellows": picture(AMBER, prop("bellows", -34, 12, 1.35), flame(68, 34, 84, 0.2, 40), motes(70, -20, 36, GOLD)),
    "stand_together": picture(IRON, actor("vesper", 50, 150, 1.0), actor("tallow", -50, 150, 1.0, guard=0.6)),
}
