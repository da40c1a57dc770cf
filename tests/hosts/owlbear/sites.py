"""The https sites of the stand-in: Owlbear itself, a static host and a tunnel. Chromium classes all as public."""

import asyncio
import json
import ssl
import threading
from contextlib import closing, suppress
from pathlib import Path

import trustme
from aiohttp import WSMsgType, web

from tests.hosts.owlbear.room import OwlbearError, Room
from tests.support.browser import public_port

HERE = Path(__file__).parent


class Listener:
    """A public https address, with an event loop in a thread of its own."""

    def __init__(self, host):
        self._port = public_port()
        self.origin = f"https://{host}:{self._port}"
        self._tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        trustme.CA().issue_cert(host).configure_cert(self._tls)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def close(self):
        self._run(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()


class Tunnel(Listener):
    """Ends TLS and passes the bytes to a port on this machine. It adds no header to say so."""

    def __init__(self, port):
        super().__init__("tunnel.test")
        self._target = port
        self._passing = set()
        self._server = self._run(asyncio.start_server(self._join, "127.0.0.1", self._port, ssl=self._tls))

    async def _join(self, reader, writer):
        async def pour(source, sink):
            with suppress(OSError), closing(sink):
                while data := await source.read(65536):
                    sink.write(data)

        self._passing.add(asyncio.current_task())
        with suppress(OSError, asyncio.CancelledError), closing(writer):
            inner_reader, inner_writer = await asyncio.open_connection("127.0.0.1", self._target)
            await asyncio.gather(pour(reader, inner_writer), pour(inner_reader, writer))

    async def _stop(self):
        self._server.close()
        for task in self._passing:
            task.cancel()
        await asyncio.gather(*self._passing, return_exceptions=True)


class Site(Listener):
    def __init__(self, host, routes):
        super().__init__(host)
        application = web.Application()
        application.add_routes(routes)
        self._runner = web.AppRunner(application, shutdown_timeout=0.1)
        self._run(self._runner.setup())
        self._run(web.TCPSite(self._runner, "127.0.0.1", self._port, ssl_context=self._tls).start())

    async def _stop(self):
        await self._runner.cleanup()


class StaticHost(Site):
    """Files and nothing else, readable from any origin, as GitHub Pages serves them."""

    def __init__(self, folder, host="pages.test"):
        self.folder = folder
        self.requests = []
        super().__init__(host, [web.get("/{path:.*}", self._file)])

    async def _file(self, request):
        self.requests.append(request.path)
        file = (self.folder / request.match_info["path"]).resolve()
        file = file / "index.html" if file.is_dir() else file
        if not (file.is_file() and file.is_relative_to(self.folder.resolve())):
            raise web.HTTPNotFound
        return web.FileResponse(file, headers={"Access-Control-Allow-Origin": "*"})


class Owlbear(Site):
    def __init__(self, host="owlbear.test"):
        self._rooms = {}
        routes = [
            web.get("/room/{room}", self._page),
            web.get("/room/{room}/socket", self._socket),
            web.get("/page.js", self._script),
        ]
        super().__init__(host, routes)

    def room(self, *manifests, id=None):
        """A new room, with an empty scene open and these extensions enabled."""
        room = Room(manifests)
        room.id = id or room.id
        room.url = f"{self.origin}/room/{room.id}"
        self._rooms[room.id] = room
        return room

    async def _page(self, _request):
        return web.FileResponse(HERE / "page.html")

    async def _script(self, _request):
        return web.FileResponse(HERE / "page.js")

    async def _socket(self, request):
        room = self._rooms[request.match_info["room"]]
        socket = web.WebSocketResponse(compress=False, max_msg_size=0)
        await socket.prepare(request)
        outbox = asyncio.Queue()

        def send(text):
            self._loop.call_soon_threadsafe(outbox.put_nowait, text)

        async def deliver():
            while not socket.closed:
                await socket.send_str(await outbox.get())

        send(json.dumps({"welcome": {"room": room.id, "extensions": room.extensions}}))
        connection = room.connect(request.query["user"], send)
        delivery = asyncio.create_task(deliver())
        try:
            async for message in socket:
                if message.type is WSMsgType.TEXT:
                    call = message.json()
                    try:
                        reply = {"data": room.answer(connection, call["name"], call["data"])}
                    except OwlbearError as error:
                        reply = {"error": error.data}
                    send(json.dumps({"reply": call["number"], **reply}))
        finally:
            room.disconnect(connection)
            delivery.cancel()
            await asyncio.gather(delivery, return_exceptions=True)
        return socket
