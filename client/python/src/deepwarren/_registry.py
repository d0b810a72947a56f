"""Registers every environment with Gymnasium."""

from importlib.util import find_spec

import gymnasium


def register() -> None:
    gymnasium.register(
        "Deepwarren-v0",
        entry_point="deepwarren:DeepwarrenEnv",
        vector_entry_point="deepwarren:DeepwarrenVectorEnv",
    )
    _register_v1("Deepwarren-v1")
    gymnasium.register("DeepwarrenText-v1", entry_point="deepwarren.v1:TextEnv")
    # Without the extension, making one of the two above says how to get it.
    if find_spec("deepwarren._native"):
        from deepwarren._native import outline

        for task in outline()["tasks"]:
            _register_v1(f"Deepwarren/{task['name']}-v1", task=task["name"])


def _register_v1(name: str, **kwargs: str) -> None:
    gymnasium.register(
        name,
        entry_point="deepwarren.v1:Env",
        vector_entry_point="deepwarren.v1:VectorEnv",
        kwargs=kwargs,
    )
