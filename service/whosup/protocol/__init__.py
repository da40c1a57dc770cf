"""The public models: commands, views and host messages. All that an adapter imports."""

PROTOCOL_VERSION = 1
