"""The stand-in's server: several worlds, each under a route prefix, and the built module unchanged."""

import asyncio
import json
import ssl
import threading
from pathlib import Path

import trustme
from aiohttp import WSMsgType, web

from tests.hosts.foundry.database import ASSISTANT, Refused, find
from tests.support.browser import public_port

CLIENT = Path(__file__).parent / "client"
CORE_OPTIONS = {
    "turnEvents",
    "combatTurn",
    "combatRound",
    "direction",
    "worldTime",
    "diff",
    "render",
    "movement",
}
PORTRAIT = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">'
    '<path fill="hsl({hue} 35% 40%)" d="M0 0h8v8H0z"/>'
    '<circle cx="4" cy="3" r="1.5" fill="#eee"/><circle cx="4" cy="8" r="3" fill="#eee"/></svg>'
)


class FoundryServer:
    """Listens on plain loopback, as on a laptop, and on https at a name that Chromium classes as public."""

    def __init__(self, module):
        self.module = module
        self.worlds = {}
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._call(self._start())

    def _call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def close(self):
        self._call(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _start(self):
        app = web.Application()
        app.router.add_get("/{world}/game", self._page)
        app.router.add_get("/{world}/socket", self._socket)
        app.router.add_get("/{world}/portraits/{name}", self._portrait)
        app.router.add_get("/{world}/client/{path:.+}", self._client_file)
        app.router.add_get("/{world}/modules/{id}/{path:.+}", self._module_file)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.local = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        trustme.CA().issue_cert("foundry.test").configure_cert(tls)
        port = public_port()
        await web.TCPSite(self._runner, "127.0.0.1", port, ssl_context=tls).start()
        self.public = f"https://foundry.test:{port}"

    def _world(self, request):
        return self.worlds[request.match_info["world"]]

    def _manifest(self, world):
        return json.loads((world.module / "module.json").read_text(encoding="utf-8"))

    async def _page(self, request):
        user = find(self._world(request).database.data["users"], request.query["user"])
        # Players sit in other homes: the Foundry server is the only machine that they can reach.
        headers = {} if user["role"] >= ASSISTANT else {"Content-Security-Policy": "connect-src 'self'"}
        return web.FileResponse(CLIENT / "game.html", headers=headers)

    async def _portrait(self, request):
        hue = sum(request.match_info["name"].encode()) * 47 % 360
        return web.Response(text=PORTRAIT.format(hue=hue), content_type="image/svg+xml")

    async def _client_file(self, request):
        return web.FileResponse(CLIENT / request.match_info["path"])

    async def _module_file(self, request):
        world = self._world(request)
        if request.match_info["id"] != self._manifest(world)["id"]:
            raise web.HTTPNotFound
        world.downloads.append((request.headers.get("Referer", ""), request.match_info["path"]))
        return web.FileResponse(world.module / request.match_info["path"])

    async def _socket(self, request):
        world, user = self._world(request), request.query["user"]
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        outbox = asyncio.Queue()
        sender = asyncio.create_task(self._send(socket, outbox))
        if user not in world.connections.values():
            self._tell(world.connections, {"event": "user", "user": user, "active": True})
        world.connections[outbox] = user
        manifest = self._manifest(world)
        joined = {"event": "world", "manifest": manifest, "active": list(world.connections.values())}
        self._tell([outbox], {**joined, **world.describe()})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    self._receive(world, outbox, manifest, frame.json())
        finally:
            sender.cancel()
            del world.connections[outbox]
            if user not in world.connections.values():
                self._tell(world.connections, {"event": "user", "user": user, "active": False})
        return socket

    async def _send(self, socket, outbox):
        while True:
            text = await outbox.get()
            try:
                await socket.send_str(text)
            except ConnectionError:
                return

    def _tell(self, outboxes, message):
        text = json.dumps(message)
        for outbox in outboxes:
            outbox.put_nowait(text)

    def _receive(self, world, outbox, manifest, message):
        user = world.connections[outbox]
        others = [other for other in world.connections if other is not outbox]
        match message["event"]:
            case "modify":
                self._modify(world, outbox, others, message)
            case "emit" if manifest.get("socket") and message["name"] == f"module.{manifest['id']}":
                world.messages.append({**message, "sender": user})
                recipients = message.get("recipients")
                reached = [
                    each for each in others if recipients is None or world.connections[each] in recipients
                ]
                self._tell(reached, {**message, "sender": user})
            case "turn":
                world.turn_events.append(message["what"])
            case "ping":
                self._tell([outbox], {"event": "pong", "request": message["request"]})

    def _modify(self, world, outbox, others, message):
        user, operation = world.connections[outbox], message["operation"]
        try:
            world.database.apply(operation, user)
        except Refused as refusal:
            self._tell([outbox], {"event": "refused", "request": message["request"], "reason": str(refusal)})
            return
        world.writes.append({**operation, "user": user})
        world.time += operation["options"].get("worldTime", {}).get("delta", 0)
        done = {"event": "modified", "user": user, "operation": operation}
        self._tell([outbox], {**done, "request": message["request"]})
        if "optionsStayHome" in world.build.doubts:
            options = {key: value for key, value in operation["options"].items() if key in CORE_OPTIONS}
            done["operation"] = {**operation, "options": options}
        self._tell(others, done)
