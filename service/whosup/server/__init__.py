"""The service: HTTP and Socket.IO around the tables. Nothing here knows a rule."""
