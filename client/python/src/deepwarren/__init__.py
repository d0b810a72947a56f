"""A bot client and training environments for Deepwarren. Importing it registers them."""

from deepwarren._actions import ACTIONS
from deepwarren._client import Client
from deepwarren._env import DeepwarrenEnv
from deepwarren._errors import DeepwarrenError, DisconnectedError, ServerError
from deepwarren._features import FEATURES
from deepwarren._local_server import LocalServer
from deepwarren._parallel import DeepwarrenParallelEnv
from deepwarren._registry import register as _register
from deepwarren._rewards import Rewards
from deepwarren._vector import DeepwarrenVectorEnv

__all__ = [
    "ACTIONS",
    "FEATURES",
    "Client",
    "DeepwarrenEnv",
    "DeepwarrenError",
    "DeepwarrenParallelEnv",
    "DeepwarrenVectorEnv",
    "DisconnectedError",
    "LocalServer",
    "Rewards",
    "ServerError",
]

_register()
