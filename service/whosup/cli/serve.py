"""`whosup serve`: its flags."""

from pathlib import Path
from typing import Annotated, Any, Literal

from whosup.cli.options import Data, Database, PublicUrl, setting
from whosup.server.settings import Settings, address, network

_USUAL = Settings()


def _hosting(name: str, help: str, **more: Any) -> Any:
    return setting(name, help, rich_help_panel="Hosting for others", **more)


def serve(
    port: Annotated[
        int | None, setting("--port", "By default, the port of the last run.", min=0, max=65535)
    ] = None,
    data: Data = None,
    lan: Annotated[bool, setting("--lan", "Let phones on this network join, and show a QR code.")] = False,
    no_browser: Annotated[bool, setting("--no-browser", "Do not open the GM's page.")] = False,
    public_url: PublicUrl = None,
    owlbear_origin: Annotated[
        list[str] | None,
        setting("--owlbear-origin", "Another site that may frame the extension.", metavar="URL"),
    ] = None,
    host: Annotated[str | None, _hosting("--host", "The address to listen on. By default, loopback.")] = None,
    database: Database = None,
    tls_cert: Annotated[
        Path | None, _hosting("--tls-cert", "Serve https with this PEM certificate chain.")
    ] = None,
    tls_key: Annotated[Path | None, _hosting("--tls-key", "The certificate's private key.")] = None,
    trusted_proxy: Annotated[
        list[str] | None, _hosting("--trusted-proxy", "Believe X-Forwarded-* from this address or network.")
    ] = None,
    operator_key: Annotated[
        str | None, _hosting("--operator-key", "Makes tables and reads /metrics.")
    ] = None,
    open_sign_up: Annotated[bool, _hosting("--open-sign-up", "Let anyone make a table.")] = False,
    max_tables: Annotated[
        int, _hosting("--max-tables", "Beyond it, only you make more.", min=1)
    ] = _USUAL.max_tables,
    sign_ups_a_day: Annotated[
        int, _hosting("--sign-ups-a-day", "Tables that one address may make.", min=1)
    ] = _USUAL.sign_ups_a_day,
    table_megabytes: Annotated[
        float, _hosting("--table-megabytes", "What a signed-up table may hold.", min=0.01, max=100_000)
    ] = _USUAL.table_megabytes,
    expire_days: Annotated[
        float, _hosting("--expire-days", "Delete signed-up tables idle this long; 0 is never.", min=0)
    ] = _USUAL.expire_days,
    max_connections: Annotated[
        int, _hosting("--max-connections", "On this node.", min=1)
    ] = _USUAL.max_connections,
    command_rate: Annotated[
        float, _hosting("--command-rate", "Messages a second from one connection.", min=1)
    ] = _USUAL.command_rate,
    auth_seconds: Annotated[
        float, _hosting("--auth-seconds", "Time to show a key after connecting.", min=0.1)
    ] = _USUAL.auth_seconds,
    log_format: Annotated[
        Literal["text", "json"],
        _hosting("--log-format", "With json, no links are printed: they would reach the log."),
    ] = "text",
) -> None:
    """Run the service, and print the GM's link and the players' link."""
    from whosup.cli.running import run

    settings = Settings(
        host=host or ("0.0.0.0" if lan else _USUAL.host),
        port=port,
        lan=lan,
        database=database,
        public_url=public_url and address(public_url, "--public-url"),
        tls_cert=tls_cert,
        tls_key=tls_key,
        trusted_proxies=tuple(map(network, trusted_proxy or ())),
        owlbear_origins=tuple(
            address(origin, "--owlbear-origin").rstrip("/") for origin in owlbear_origin or ()
        ),
        operator_key=operator_key,
        open_sign_up=open_sign_up,
        max_tables=max_tables,
        sign_ups_a_day=sign_ups_a_day,
        table_megabytes=table_megabytes,
        expire_days=expire_days,
        max_connections=max_connections,
        command_rate=command_rate,
        auth_seconds=auth_seconds,
    )
    run(settings, data, browser=not no_browser, structured=log_format == "json")
