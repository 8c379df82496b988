"""Which prop stands for each status, relic, potion and room."""

from collections.abc import Mapping

from kit.svg import at
from props import PROPS

SIZE = 96
ORB_SIZE = 192
ENERGY_ORB = at(ORB_SIZE / 2, ORB_SIZE / 2, PROPS["orb"], size=ORB_SIZE / 102)

STD = {
    "strength": "fist",
    "dexterity": "feather",
    "vulnerable": "target",
    "weak": "broken_blade",
    "frail": "broken_shield",
    "poison": "venom",
    "thorns": "thorns",
    "block": "shield",
    "shield": "plain_shield",
    "intent_heal": "cross",
    "pile": "pile",
    "heart": "heart",
    "intent_attack": "blade",
    "intent_block": "guard",
    "intent_buff": "up",
    "intent_debuff": "down",
    "intent_summon": "summon",
    "intent_unknown": "question",
    "draw_pile": "deck",
    "discard_pile": "discards",
    "exhaust_pile": "burnt_card",
    "status": "rune",
    "relic": "gem",
    "potion": "flask",
    "spark": "spark",
}

ROOMS = {
    "fight": "blades",
    "elite": "mask",
    "boss": "crown",
    "rest": "campfire",
    "shop": "purse",
    "treasure": "chest",
    "event": "signpost",
    "unknown": "question",
}

_STATUSES = {
    "heat": "heat",
    "scorch": "fire",
    "ablaze": "sun",
    "banked": "coals",
    "primed": "keg",
    "lit_fuse": "fuse",
    "sealed": "seal",
    "molten": "wax_drop",
    "hearthside": "hearth",
    "moths": "moth",
    "reflection": "ripples",
    "brooding": "cocoon",
    "remembered": "stars",
    "dazed": "swirl",
    "bell_shell": "bell",
    "curfew": "watch",
    "packbound": "links",
    "runny": "split",
    "tethered": "strings",
    "shroud": "cloud",
    "unbound": "mask",
    "watchful": "eye",
    "fraying": "summon",
    "gorging": "fang",
    "swollen": "toadstool",
    "poised": "spyglass",
    "barrow": "spade",
    "toll": "coin",
    "veering": "wind",
    "riveted": "anvil",
    "tide": "wave",
}

_RELICS = {
    "ember": "ember",
    "moon_locket": "locket",
    "tinderbox": "tinderbox",
    "storm_lantern": "lantern",
    "whetstone": "whetstone",
    "sexton_key": "key",
    "horseshoe": "horseshoe",
    "eel_hook": "hook",
    "spyglass": "spyglass",
    "bog_compass": "compass",
    "rook_quill": "quill",
    "silk_spool": "spool",
    "thimble": "thimble",
    "umbrella": "umbrella",
    "teacup": "teacup",
    "heather_honey": "honey",
    "hourglass": "hourglass",
    "snail_shell": "shell",
    "toadstool": "toadstool",
    "acorn": "acorn",
    "tin_crown": "crown",
    "hand_mirror": "mirror",
    "bone_die": "die",
    "almanac": "book",
    "hound_tooth": "fang",
    "ferry_coin": "coin",
    "last_match": "match",
    "waders": "boot",
    "drip_tray": "candle",
    "tally_stick": "tally",
    "pedlar_pie": "pie",
    "pressed_lily": "lily",
    "jackdaw_nest": "nest",
    "copper_kettle": "kettle",
    "clipped_penny": "clipped_coin",
}

_POTIONS = {
    "lamp_oil": "oil",
    "moon_milk": "milk",
    "bog_brew": "brew",
    "bottled_dawn": "dawn",
    "rosehip_cordial": "cordial",
}

SAMPLE = _STATUSES | _RELICS | _POTIONS


def pictures(icons: Mapping[str, str]) -> dict[str, str]:
    """Each icon's prop, fitted to the icon's square."""
    return {name: at(SIZE / 2, SIZE / 2, PROPS[prop], size=SIZE / 104) for name, prop in icons.items()}
