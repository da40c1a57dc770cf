"""The floor: bare python-socketio, which sends a table one fixed 3 kB view and acknowledges. `floor.py PORT`."""

import sys
from functools import partial
from typing import Any

import socketio
from aiohttp import web
from engineio.async_drivers import aiohttp as driver

VIEW = {
    "revision": 1,
    "encounter": {
        "order": [
            {
                "id": f"slot-{n:05}",
                "faction": "theirs",
                "source": f"combatant-{n}",
                "who": None,
                "segment": None,
                "removed": False,
            }
            for n in range(12)
        ],
        "combatants": [
            {
                "id": f"combatant-{n}",
                "name": f"Combatant number {n}",
                "faction": "theirs",
                "initiative": [n, 1],
                "activations": 1,
                "fallen": False,
                "hidden": False,
            }
            for n in range(12)
        ],
    },
}


def main() -> None:
    # The library has no option to turn compression off.
    driver.WebSocketResponse = partial(web.WebSocketResponse, compress=False)
    server, app = socketio.AsyncServer(async_mode="aiohttp", transports=["websocket"]), web.Application()
    tables: dict[str, str] = {}

    async def connect(sid: str, _: object, auth: dict[str, str]) -> None:
        tables[sid] = auth["table"]
        await server.enter_room(sid, auth["table"])

    async def command(sid: str, _: object) -> dict[str, Any]:
        await server.emit("view", VIEW, to=tables[sid])
        return {"ok": True, "revision": 1}

    server.on("connect", connect)
    server.on("command", command)
    server.attach(app)
    web.run_app(
        app, host="127.0.0.1", port=int(sys.argv[1]), print=None, access_log=None, shutdown_timeout=0.1
    )


if __name__ == "__main__":
    main()
