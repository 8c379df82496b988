"""Any battle or run as a Gymnasium environment. The manual's page "Python" gives the layout."""

import json
import os
from collections.abc import Mapping, Sequence
from typing import Any, Final, SupportsIndex, TypeAlias, TypedDict, Unpack

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from . import _c, _native
from ._battle import Battle, BotKind
from ._content import Content, load

__all__ = ["ID", "LAYOUT_VERSION", "Env", "Settings", "VectorEnv"]

LAYOUT_VERSION: Final[int] = _native.LAYOUT_VERSION
"""While this stays the same, so does the meaning of each action and each entry."""

ID: Final = f"cardtree/Encounter-v{LAYOUT_VERSION}"
"""For `gymnasium.make` and `gymnasium.make_vec`."""

_Folder: TypeAlias = str | os.PathLike[str]
_Observation: TypeAlias = NDArray[np.float32]
_Info: TypeAlias = dict[str, Any]


class Settings(TypedDict, total=False):
    """The keyword arguments of both environments."""

    packs: Content | _Folder | Sequence[_Folder]
    overrides: Mapping[str, object] | None
    seats: Sequence[int] | None
    bot: BotKind
    units: tuple[int, int] | None
    max_steps: int
    render_mode: None


class _Encounter:
    """What both environments are made of."""

    def __init__(
        self,
        encounter: str,
        count: int,
        *,
        packs: Content | _Folder | Sequence[_Folder] = (),
        overrides: Mapping[str, object] | None = None,
        seats: Sequence[int] | None = None,
        bot: BotKind = "random",
        units: tuple[int, int] | None = None,
        max_steps: int = 10_000,
        render_mode: None = None,
    ) -> None:
        if render_mode is not None:
            raise ValueError("there is no render mode; save battle() and watch it as a replay")
        if not isinstance(packs, Content):
            packs = load(packs) if isinstance(packs, str | os.PathLike) else load(*packs)
        self.content = packs
        self.id = encounter
        self.overrides = json.dumps(None if overrides is None else dict(overrides))
        steps = _c.ranged("max_steps", max_steps, 1, 2**31 - 1)
        task = _native.make_task(
            packs._handle.address, encounter, self.overrides, seats, bot, units, steps
        )
        self.episodes = _native.Episodes(task, count)
        self.action_names = tuple(task.action_names())
        self.observation_names = tuple(task.observation_names())
        self.action_space: gymnasium.Space[np.int64] = Discrete(len(self.action_names))
        self.observation_space = Box(
            -(2.0**48), 2.0**48, (len(self.observation_names),), np.float32
        )
        self._is_seeded = [False] * count

    def seed_for(self, place: int, seed: int | None, dice: np.random.Generator) -> int | None:
        """None lets the episode go on from its last seed, if it has had one."""
        if seed is not None:
            seed = _c.checked_seed(seed)
        elif not self._is_seeded[place]:
            seed = int(dice.integers(2**53))
        self._is_seeded[place] = True
        return seed

    def battle(self, place: int) -> Battle:
        battle = self.content.start(self.id, self.episodes.seed(place), json.loads(self.overrides))
        for command in self.episodes.commands(place):
            battle.apply(command)
        return battle


def _refuse(options: _Info | None) -> None:
    if options:
        raise ValueError(f"reset() takes no options, and was given {', '.join(options)}")


class Env(gymnasium.Env[_Observation, np.int64]):
    """One battle or run after another. `info["action_mask"]` says which actions can be taken."""

    def __init__(self, encounter: str = "sample", **settings: Unpack[Settings]) -> None:
        self._encounter = _Encounter(encounter, 1, **settings)
        self._episodes = self._encounter.episodes
        self.action_names = self._encounter.action_names
        self.observation_names = self._encounter.observation_names
        self.action_space = self._encounter.action_space
        self.observation_space = self._encounter.observation_space

    def reset(
        self, *, seed: int | None = None, options: _Info | None = None
    ) -> tuple[_Observation, _Info]:
        """With a seed, it starts the same battle as the program does with that `--seed`."""
        _refuse(options)
        super().reset(seed=seed)
        return self._episodes.reset_one(self._encounter.seed_for(0, seed, self.np_random))

    def step(self, action: SupportsIndex) -> tuple[_Observation, float, bool, bool, _Info]:
        """An action that is masked out changes nothing, and sets `info["refused"]`."""
        return self._episodes.step_one(action)

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask of the last `reset` or `step`, as bools."""
        return self._episodes.masks().reshape(-1).view(np.bool_)

    def battle(self) -> Battle:
        """The episode so far, played again as a battle of its own. It holds every secret."""
        return self._encounter.battle(0)


class VectorEnv(gymnasium.vector.VectorEnv[_Observation, NDArray[np.integer[Any]], NDArray[Any]]):
    """Many of `Env`, which one call steps in C++. One that has ended is reset by the next step."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self, encounter: str = "sample", num_envs: int = 1, **settings: Unpack[Settings]
    ) -> None:
        self.num_envs = _c.ranged("num_envs", num_envs, 1, 2**16)
        self._encounter = _Encounter(encounter, self.num_envs, **settings)
        self._episodes = self._encounter.episodes
        self.action_names = self._encounter.action_names
        self.observation_names = self._encounter.observation_names
        self.single_action_space = self._encounter.action_space
        self.single_observation_space = self._encounter.observation_space
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: _Info | None = None
    ) -> tuple[_Observation, _Info]:
        """One seed gives the environments that seed and the following ones."""
        _refuse(options)
        if seed is None:
            seed = [None] * self.num_envs
        elif isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(seed, seed + self.num_envs)
        if len(seed) != self.num_envs:
            raise ValueError(f"there are {len(seed)} seeds for {self.num_envs} environments")
        return self._episodes.reset_all(
            [self._encounter.seed_for(*each, self.np_random) for each in enumerate(seed)]
        )

    def step(
        self, actions: NDArray[np.integer[Any]]
    ) -> tuple[_Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], _Info]:
        return self._episodes.step_all(actions)

    def action_masks(self) -> NDArray[np.bool_]:
        """The masks of the last `reset` or `step`, as bools."""
        return self._episodes.masks().view(np.bool_)

    def battle(self, place: int) -> Battle:
        """As `Env.battle`, for one of the environments."""
        return self._encounter.battle(_c.ranged("place", place, 0, self.num_envs - 1))


gymnasium.register(ID, f"{__name__}:Env", vector_entry_point=f"{__name__}:VectorEnv")
