"""Staged maps, a random legal policy, and ways to read observations."""

import numpy as np

from deepwarren import v1

SUPPLIES = ["firebomb", "blink_scroll", "enchant_scroll", "smoke_pot", "net", "flash_powder"]
RICH = {"items": [*SUPPLIES * 3, "hook"], "experience": 400}


def at(kind, x, y, **more):
    return {"kind": kind, "x": x, "y": y, **more}


def number(name):
    return v1.ACTIONS.index(name)


def do(env, *names):
    """The last step's result."""
    return [env.step(number(name)) for name in names][-1]


def legal(env):
    return {v1.ACTIONS[it] for it in np.flatnonzero(env.unwrapped.action_masks())}


def sample(rng, masks):
    """One legal action for each mask. Moves are favoured, so that heroes get about."""
    weights = rng.random(masks.shape) * masks
    weights[..., :8] *= 1 + (rng.random(masks.shape[:-1]) < 0.6)[..., None] * 99
    return weights.argmax(axis=-1)


def row(observation, key, nth=0):
    cells = observation[key] if observation[key].ndim == 1 else observation[key][nth]
    return dict(zip(v1.FEATURES[key], cells.tolist(), strict=True))


def id_of(env, section, kind):
    return env.unwrapped.catalog()[section][kind]["index"] + 1


def shown(plane):
    """The cells of a plane that are not 0, by their offsets from the hero."""
    return {(int(x) - 8, int(y) - 8): int(plane[y, x]) for y, x in np.argwhere(plane)}


def episode(env, seed, steps, rng):
    """All that a run of random legal steps gives, resets included."""
    results = [env.reset(seed=seed)]
    for _ in range(steps):
        masks = env.unwrapped.action_masks().reshape(*env.action_space.shape, -1)
        results.append(env.step(sample(rng, masks)))
        if np.ndim(results[-1][2]) == 0 and any(results[-1][2:4]):
            results.append(env.reset())
    return results
