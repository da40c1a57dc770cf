"""How the tests' Chromium sees the network: any `*.test` name is this machine, and some ports are public sites."""

import os
import socket

from tests.support.programs import need

# Below the range that systems hand out by themselves.
PUBLIC_PORTS = range(21000, 21400)
_handed_out = set()


def chromium_path(whole=False):
    """The headless shell draws no toolbar for each page, which saves a third of the browser tests' CPU."""
    return need(
        *([] if whole else ["chromium-headless-shell"]), "chromium", "chromium-browser", "google-chrome"
    )


def chromium_arguments():
    public = ",".join(f"127.0.0.1:{port}=public" for port in PUBLIC_PORTS)
    return [
        "--disable-gpu",
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
        "--ignore-certificate-errors",
        "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
        f"--ip-address-space-overrides={public}",
    ]


def public_port():
    """A free loopback port that Chromium classes as a site on the internet."""
    # Each process starts somewhere else, so that two do not race for one port.
    start = os.getpid() * 37 % len(PUBLIC_PORTS)
    ports = [*PUBLIC_PORTS[start:], *PUBLIC_PORTS[:start]]
    for port in sorted(ports, key=lambda port: port in _handed_out):
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        _handed_out.add(port)
        return port
    raise RuntimeError("every public test port is in use")
