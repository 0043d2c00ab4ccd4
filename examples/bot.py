#!/usr/bin/env python3
"""Keeps a few grazers alive in `wildreel serve`. Usage: bot.py [URL [TICKS]]"""

import json
import math
import sys
import uuid
from collections import Counter
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlsplit

Json = dict[str, Any]
Spot = tuple[int, int]

waters: set[Spot] = set()
visits: Counter[tuple[str, Spot]] = Counter()


def decide(animal: Json, here: Spot, cells: dict[Spot, Json]) -> Json:
    """The next action of an animal that has nothing to do."""
    is_thirsty = animal["needs"]["thirst"] > 0.4 or not waters
    if is_thirsty and cells[here]["water"] == 2 and visits[animal["id"], here] < 3:
        return {"action": "drink"}
    if not is_thirsty and animal["needs"]["hunger"] < 0.4:
        return {"action": "idle"}
    near = [spot for spot in cells if 0 < math.dist(spot, here) < 2 and cells[spot]["walkable"]]
    if not is_thirsty and cells[here]["food"] > 0.5 * max((cells[spot]["food"] for spot in near), default=0):
        return {"action": "eat"}

    def cost(spot: Spot) -> float:
        cell, tried = cells[spot], visits[animal["id"], spot]
        if not is_thirsty:
            return float(tried - cell["food"])
        to_water = min((math.dist(spot, water) for water in waters), default=cell["elevation"] - 5 * cell["water"])
        return float(2 * tried + to_water)

    east, north = goal = min(near, key=cost, default=(here[0] + 1, here[1]))
    visits[animal["id"], goal] += 1
    return {"action": "move", "direction": [east - here[0], north - here[1]]}


def play(url: str, last_tick: float, player: str) -> list[Json]:
    """Returns the animals that are left."""
    server = HTTPConnection(urlsplit(url).netloc)
    actions: list[Json] = []
    while True:
        server.request("POST", "/intentions", json.dumps(actions).encode(), {"X-Player": player})
        view, actions = json.load(server.getresponse()), []
        if "error" in view:
            print(view["error"], file=sys.stderr)
            continue
        cells = {(cell["position"][0], cell["position"][1]): cell for cell in view["cells"]}
        waters.update(spot for spot, cell in cells.items() if cell["water"] == 2 and cell["walkable"])
        mine = [(it, spot) for spot, cell in cells.items() for it in cell["organisms"] if it.get("playerId") == player]
        if not mine or view["age"] >= last_tick:
            return [animal for animal, _ in mine]
        for animal, here in mine:
            if animal["state"] == "drinking":
                visits.clear()
            is_grazed_down = animal["order"] == "eat" and view["age"] % 50 == 0
            # A newborn that has had no order stays with its mother.
            is_suckling = animal["order"] is None and animal["needs"]["thirst"] < 0.2
            if (animal["order"] in (None, "idle") or is_grazed_down) and not is_suckling:
                actions.append({"organismId": animal["id"], **decide(animal, here, cells)})


if __name__ == "__main__":
    url = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8080"
    last_tick = float(sys.argv[2]) if len(sys.argv) > 2 else math.inf
    print(json.dumps(play(url, last_tick, str(uuid.uuid4()))))
