"""The environments for language agents: sentences out, and commands in."""

from collections.abc import Mapping
from typing import Any

import gymnasium
from gymnasium.error import InvalidAction
from gymnasium.spaces import Space
from typing_extensions import Unpack

from deepwarren._arguments import action_for_each
from deepwarren._native import Play
from deepwarren.v1._agents import Agents, Infos, Step
from deepwarren.v1._dungeons import METADATA, Dungeons
from deepwarren.v1._options import Options

# So that an agent that never says anything legal still reaches `max_rounds`.
REFUSALS_IN_A_ROW = 5
_SAMPLES = ("wait", "explore", "north", "east", "south", "west")
_HERO = "hero_0"


class Prose(Space[str]):
    """Text in any script. Gymnasium's `Text` needs an alphabet, and names and packs have none."""

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def sample(self, mask: Any = None, probability: Any = None) -> str:
        return str(self.np_random.choice(_SAMPLES))

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Prose)

    def __repr__(self) -> str:
        return "Prose()"


class ParallelTextEnv(Agents[str, str]):
    """Co-op in words. While any command is refused, no hero's happens."""

    metadata = METADATA | {"name": "deepwarren_text_v1", "is_parallelizable": True}

    def __init__(
        self,
        heroes: int | None = None,
        *,
        max_episode_steps: int | None = None,
        **options: Unpack[Options],
    ) -> None:
        options["observation_keys"] = ()
        dungeons = Dungeons(options, heroes=heroes, usual_heroes=2, is_detailed=True)
        super().__init__(dungeons, max_episode_steps)
        self._refusals = 0
        self.observation_spaces = {it: Prose() for it in self.possible_agents}
        self.action_spaces = {it: Prose() for it in self.possible_agents}

    def rules(self, whole: bool = True) -> str:
        """A prompt: the goal, the commands, and the pack's rules; if `whole`, all its lists too."""
        return self._dungeons.batch.rules(whole)

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, str], Infos]:
        self._start(seed, options)
        self._refusals = 0
        observations, *_, infos = self._report({})
        return observations, infos

    def step(self, actions: Mapping[str, str]) -> Step[str]:
        if not all(isinstance(command, str) for command in actions.values()):
            raise InvalidAction(f"a command is a str, and these are {list(actions.values())}")
        batch, driver = self._dungeons.batch, self._dungeons.driver
        plays: list[Play | None] = []
        refusals, are_travelling = {}, True
        for hero, command in enumerate(action_for_each(actions, self.agents)):
            play, is_journey, refusal = self._read(hero, command)
            plays.append(play)
            are_travelling &= is_journey or not batch.stands(hero)
            if refusal:
                refusals[hero] = refusal
                batch.was_refused(hero)
        self._refusals = (self._refusals + 1) % REFUSALS_IN_A_ROW if refusals else 0
        if self._refusals == 0:
            driver.act(plays)
            if are_travelling and not refusals:
                self._travel_on()
        self._steps += 1
        return self._report(refusals)

    def _read(self, hero: int, command: str) -> tuple[Play | None, bool, str | None]:
        batch = self._dungeons.batch
        try:
            play, is_journey = batch.interpret(hero, command)
        except ValueError as error:
            return None, False, str(error) if batch.stands(hero) else None
        if not (batch.stands(hero) or play.is_free):
            return None, False, None
        refusal = self._dungeons.driver.refusal(hero, play)
        return None if refusal else play, is_journey, refusal

    def _travel_on(self) -> None:
        """Until any hero's journey ends."""
        batch, driver = self._dungeons.batch, self._dungeons.driver
        while not batch.is_over(0):
            heroes = range(self._dungeons.heroes)
            steps = {hero: batch.travel_on(hero) for hero in heroes if batch.stands(hero)}
            if not steps or not all(it and not driver.refusal(n, it) for n, it in steps.items()):
                return
            driver.act([steps.get(hero) for hero in heroes])

    def _report(self, refusals: Mapping[int, str]) -> Step[str]:
        texts = []
        for hero in range(self._dungeons.heroes):
            if hero in refusals:
                result = "Nothing has happened." if self._refusals else "You have lost a round."
                opening = f"Refused: {refusals[hero]}. {result}\n"
            else:
                opening = (
                    "An ally's command was refused, so choose again.\n" if self._refusals else ""
                )
            texts.append(opening + self._dungeons.batch.describe(hero))
        step = self._by_agent(texts, self._dungeons.driver.step(None))
        for hero, refusal in refusals.items():
            step[4][self.possible_agents[hero]]["refusal"] = refusal
        return step


class TextEnv(gymnasium.Env[str, str]):
    """`DeepwarrenText-v1`: one hero, in words."""

    metadata = METADATA

    def __init__(self, **options: Unpack[Options]) -> None:
        party = self._party = ParallelTextEnv(1, **options)
        self._dungeons = party._dungeons
        self.render_mode = party.render_mode
        self.observation_space = party.observation_space(_HERO)
        self.action_space = party.action_space(_HERO)

    def rules(self, whole: bool = True) -> str:
        """A prompt: the goal, the commands, and the pack's rules; if `whole`, all its lists too."""
        return self._party.rules(whole)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[str, dict[str, Any]]:
        observations, infos = self._party.reset(seed, options)
        super().reset(seed=None if seed is None else int(seed))
        return observations[_HERO], infos[_HERO]

    def step(self, action: str) -> tuple[str, float, bool, bool, dict[str, Any]]:
        texts, rewards, terminated, truncated, infos = self._party.step({_HERO: action})
        return texts[_HERO], rewards[_HERO], terminated[_HERO], truncated[_HERO], infos[_HERO]

    def catalog(self) -> dict[str, Any]:
        """The pack's rule book."""
        return self._party.catalog()

    def render(self) -> Any:
        return self._party.render()

    def close(self) -> None:
        self._party.close()
