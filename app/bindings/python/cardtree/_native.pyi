from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

LAYOUT_VERSION: int

class Task:
    def action_names(self) -> list[str]: ...
    def observation_names(self) -> list[str]: ...

def make_task(
    content: int,
    id: str,
    overrides: str,
    seats: Sequence[int] | None,
    bot: str,
    units: tuple[int, int] | None,
    max_steps: int,
) -> Task: ...

class Episodes:
    def __init__(self, task: Task, count: int, /) -> None: ...
    def reset_one(self, seed: int | None) -> tuple[NDArray[np.float32], dict[str, Any]]: ...
    def step_one(
        self, action: SupportsIndex, /
    ) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]: ...
    def reset_all(
        self, seeds: Sequence[int | None], /
    ) -> tuple[NDArray[np.float32], dict[str, Any]]: ...
    def step_all(
        self, actions: NDArray[np.integer[Any]], /
    ) -> tuple[
        NDArray[np.float32],
        NDArray[np.float64],
        NDArray[np.bool_],
        NDArray[np.bool_],
        dict[str, Any],
    ]: ...
    def masks(self) -> NDArray[np.int8]: ...
    def seed(self, place: int, /) -> int: ...
    def commands(self, place: int, /) -> list[str]: ...
    def observe_a_guess(self, seed: int, /) -> NDArray[np.float32]: ...
