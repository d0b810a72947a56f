"""What a step is worth."""

from dataclasses import dataclass

from deepwarren._knowledge import Knowledge


@dataclass(frozen=True, kw_only=True)
class Rewards:
    """The reward for each thing. The defaults add up to a hundredth of the score gained."""

    experience: float = 0.01
    """For each point that the party gains."""
    floor: float = 1.0
    """For each floor that this hero goes down."""
    victory: float = 10.0
    """For a run that is won."""
    death: float = 0.0
    """For a run that ends with nobody standing."""
    cell: float = 0.0
    """For each cell that this hero sees for the first time."""
    illegal: float = 0.0
    """For an action that the mask rules out."""
    goal: float = 1.0
    """For meeting a goal, which only version 1 has."""
    achievement: float = 0.0
    """For each achievement, which only version 1 has."""


class Account:
    """Pays one hero for its progress in one episode."""

    def __init__(self, rewards: Rewards, hero: Knowledge) -> None:
        self._rewards = rewards
        self._hero = hero
        self._experience = hero.sheet.experience
        self._depth: int = hero.floor["depth"]
        self._cells = hero.memory.count_known()

    def pay(self, illegal: bool) -> float:
        rewards, hero = self._rewards, self._hero
        experience = hero.sheet.experience
        depth: int = hero.floor["depth"]
        reward = rewards.experience * (experience - self._experience) + rewards.illegal * illegal
        reward += rewards.floor * (depth - self._depth)
        if rewards.cell:
            cells = hero.memory.count_known()
            reward += rewards.cell * (cells - (self._cells if depth == self._depth else 0))
            self._cells = cells
        if hero.ended:
            reward += {"won": rewards.victory, "died": rewards.death}.get(hero.ended["outcome"], 0)
        self._experience, self._depth = experience, depth
        return float(reward)
