"""Every actor's rig, by the name of its sheet."""

from collections.abc import Callable

from actors import field, harbour, heath, marsh, relicts, snuffer, spirits, tallow, vesper, wax
from kit.pose import Pose

Rig = Callable[[Pose], str]

HEROES: dict[str, Rig] = {"tallow": tallow.draw, "vesper": vesper.draw}
ENEMIES: dict[str, Rig] = {
    "drip": wax.drip,
    "glut": wax.glut,
    "reed_lancer": marsh.reed_lancer,
    "gloomcap": marsh.gloomcap,
    "bell_snail": marsh.bell_snail,
    "rook": field.rook,
    "turnip_reaper": field.turnip_reaper,
    "mother_mire": field.mother_mire,
    "wisp": spirits.wisp,
    "fog_hound": spirits.fog_hound,
    "false_lantern": spirits.false_lantern,
    "curfew_beetle": relicts.curfew_beetle,
    "cairn_warden": relicts.cairn_warden,
    "bog_leech": heath.bog_leech,
    "furze_hog": heath.furze_hog,
    "puffball": heath.puffball,
    "grey_heron": heath.grey_heron,
    "peat_king": heath.peat_king,
    "toll_crab": harbour.toll_crab,
    "weathercock": harbour.weathercock,
    "chorister": harbour.chorister,
    "empty_diver": harbour.empty_diver,
    "figurehead": harbour.figurehead,
    "snuffer": snuffer.robed,
    "snuffer_unbound": snuffer.unbound,
}
