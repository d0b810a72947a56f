"""Fights a goblin on a staged map: python client.py ADDRESS."""

import sys

from deepwarren import Client

with Client(sys.argv[1]) as client:
    goblin = {"kind": "goblin", "x": 4, "y": 1}
    corridor = ["######", "#@...#", "######"]
    client.send({"type": "practice", "map": corridor, "monsters": [goblin], "max_rounds": 30})
    for message in client:
        if message["type"] == "view":
            client.act({"kind": "move", "dir": "e"} if message["actors"] else {"kind": "wait"})
    print(message["outcome"], "with", message["kills"], "killed")
