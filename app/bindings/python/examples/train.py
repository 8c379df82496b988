"""Trains an agent with NumPy alone, and plays it against `random` on seeds that it has not seen.

    python train.py [ENCOUNTER] [--pack FOLDER] [--updates N]

The agent is an actor-critic with one hidden layer. It sees only observations, masks and rewards.
"""

import argparse
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

import cardtree
from cardtree.gym import VectorEnv

Floats: TypeAlias = NDArray[np.floating[Any]]
Masks: TypeAlias = NDArray[np.bool_]

ENVIRONMENTS = 128
STEPS_AN_UPDATE = 16
HIDDEN = 64
LEARNING_RATE = 0.003
# How far a result counts back to earlier steps, and how much trying other actions is worth.
TRACE = 0.9
ENTROPY = 0.005
# Training starts from the seeds 0 to 127, and makes the later ones from those at random.
FIRST_TEST_SEED = 1_000_000


class Agent:
    """Its last output is the situation's value, and the others score the actions."""

    def __init__(self, inputs: int, actions: int, dice: np.random.Generator) -> None:
        first = dice.normal(0, 0.1, (inputs, HIDDEN)).astype(np.float32)
        self.weights = [first, np.zeros((HIDDEN, actions + 1), np.float32)]
        self.means = [np.zeros_like(layer) for layer in self.weights]
        self.squares = [np.zeros_like(layer) for layer in self.weights]
        self.updates = 0

    def think(self, observations: Floats, masks: Masks) -> tuple[Floats, Floats, Floats, Floats]:
        """The inputs, the hidden layer, each action's chance, and the value."""
        inputs = np.arcsinh(observations)
        hidden = np.maximum(inputs @ self.weights[0], 0)
        outputs = hidden @ self.weights[1]
        scores = np.where(masks, outputs[:, :-1], -np.inf)
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        return inputs, hidden, chances / chances.sum(axis=1, keepdims=True), outputs[:, -1]

    def learn(self, inputs: Floats, hidden: Floats, slopes: Floats) -> None:
        """One step of Adam up the `slopes` of the outputs."""
        gradients = [inputs.T @ (slopes @ self.weights[1].T * (hidden > 0)), hidden.T @ slopes]
        self.updates += 1
        rate = LEARNING_RATE * (1 - 0.99**self.updates) ** 0.5 / (1 - 0.9**self.updates)
        for layer, gradient in enumerate(gradients):
            self.means[layer] += 0.1 * (gradient - self.means[layer])
            self.squares[layer] += 0.01 * (gradient**2 - self.squares[layer])
            self.weights[layer] += rate * self.means[layer] / (np.sqrt(self.squares[layer]) + 1e-6)


def train(envs: VectorEnv, updates: int) -> Agent:
    dice = np.random.default_rng(0)
    agent = Agent(len(envs.observation_names), len(envs.action_names), dice)
    observations, _ = envs.reset(seed=0)
    is_over = np.zeros(envs.num_envs, bool)
    for _ in range(updates):
        steps = []
        for _ in range(STEPS_AN_UPDATE):
            inputs, hidden, chances, values = agent.think(observations, envs.action_masks())
            actions = (chances / dice.exponential(size=chances.shape)).argmax(axis=1)
            observations, rewards, terminated, truncated, _ = envs.step(actions)
            # The step after the end of an episode only resets it.
            is_real, is_over = ~is_over, terminated | truncated
            steps.append((inputs, hidden, chances, values, actions, rewards, is_real, ~is_over))
        inputs, hidden, chances, values, actions, rewards, is_real, goes_on = (
            np.stack(column) for column in zip(*steps, strict=True)
        )

        # How much better each step went than the agent expected.
        gains = np.zeros_like(values)
        to_come = agent.think(observations, envs.action_masks())[3]
        for step in reversed(range(STEPS_AN_UPDATE)):
            gains[step] = rewards[step] + goes_on[step] * to_come - values[step]
            to_come = values[step] + TRACE * gains[step]

        chances, gains = chances[is_real], gains[is_real][:, None]
        taken = np.eye(chances.shape[1], dtype=np.float32)[actions[is_real]]
        surprises = -np.log(chances + 1e-9)
        spread = chances * (surprises - (chances * surprises).sum(axis=1, keepdims=True))
        slopes = np.hstack([gains * (taken - chances) + ENTROPY * spread, gains / 2])
        agent.learn(inputs[is_real], hidden[is_real], slopes)
    return agent


def wins_of_agent(agent: Agent, envs: VectorEnv) -> int:
    observations, _ = envs.reset(seed=FIRST_TEST_SEED)
    is_playing = np.ones(envs.num_envs, bool)
    wins = 0
    while is_playing.any():
        actions = agent.think(observations, envs.action_masks())[2].argmax(axis=1)
        observations, rewards, terminated, truncated, _ = envs.step(actions)
        wins += int((rewards[is_playing] > 0).sum())
        is_playing &= ~(terminated | truncated)
    return wins


def wins_of_random(content: cardtree.Content, encounter: str, battles: int) -> int:
    wins = 0
    for seed in range(FIRST_TEST_SEED, FIRST_TEST_SEED + battles):
        battle, bot = content.start(encounter, seed), cardtree.Bot("random", seed)
        while command := bot.decide(battle):
            battle.apply(command)
        wins += battle.result == "win"
    return wins


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains an agent, and compares it with `random`.")
    parser.add_argument("encounter", nargs="?", default="beacon", help="a battle's or a run's id")
    parser.add_argument("--pack", action="append", default=[], help="a pack's folder")
    parser.add_argument("--updates", type=int, default=1000, help="how long to train")
    parser.add_argument("--battles", type=int, default=1000, help="how many to test on")
    flags = parser.parse_args()

    content = cardtree.load(*flags.pack)
    agent = train(VectorEnv(flags.encounter, ENVIRONMENTS, packs=content), flags.updates)
    print(f"Trained for {flags.updates * STEPS_AN_UPDATE * ENVIRONMENTS:,} steps.")
    wins = wins_of_agent(agent, VectorEnv(flags.encounter, flags.battles, packs=content))
    print(f"The agent wins {wins} of {flags.battles} new battles.")
    print(f"`random` wins {wins_of_random(content, flags.encounter, flags.battles)} of the same.")


if __name__ == "__main__":
    main()
