import json
import sys

from websockets.sync.client import connect

STEPS = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}
STEPS |= {"ne": (1, -1), "se": (1, 1), "sw": (-1, 1), "nw": (-1, -1)}


def choose(view, walkable):
    enemies = {(it["x"], it["y"]) for it in view["actors"] if it["kind"] != "hero"}
    queue, seen = [(view["you"]["x"], view["you"]["y"], None)], set()
    for x, y, first in queue:  # Breadth first, to the nearest enemy or unknown cell.
        for way, (dx, dy) in STEPS.items():
            cell = (x + dx, y + dy)
            if cell in enemies or cell not in walkable:
                return {"kind": "move", "dir": first or way}
            if walkable[cell] and cell not in seen:
                seen.add(cell)
                queue.append((*cell, first or way))
    return {"kind": "wait"}


with connect(sys.argv[1]) as socket:
    socket.send(json.dumps({"type": "hello", "protocol": 1, "bot": True}))
    legend, walkable, seq = json.loads(socket.recv())["legend"], {}, 0
    socket.send(json.dumps({"type": "practice", "seed": "42", "max_rounds": 400}))
    for message in map(json.loads, socket):
        if message["type"] == "view":
            for y, row in enumerate(message["tiles"]["rows"], message["tiles"]["y"]):
                for x, glyph in enumerate(row, message["tiles"]["x"]):
                    if glyph in legend:
                        walkable[x, y] = legend[glyph]["walkable"]
            seq, action = seq + 1, choose(message, walkable)
            socket.send(json.dumps({"type": "act", "seq": seq, "action": action}))
        elif message["type"] in ("ended", "rejected", "error"):
            print(f"saw {len(walkable)} cells:", message)
            break
