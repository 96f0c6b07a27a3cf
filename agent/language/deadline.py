"""A limit on the whole of a call. A client's own timeout is for each read, and busy servers trickle blank lines."""

import time
from collections.abc import Iterator

import httpx2

_DUE = "house_agent_due"


def client_with_deadline(seconds: float) -> httpx2.Client:
    def start(request: httpx2.Request) -> None:
        request.extensions.setdefault(_DUE, time.monotonic() + seconds)

    def watch(response: httpx2.Response) -> None:
        if isinstance(response.stream, httpx2.SyncByteStream):
            response.stream = _Until(response.request.extensions[_DUE], response.stream)

    return httpx2.Client(event_hooks={"request": [start], "response": [watch]}, follow_redirects=True)


class _Until(httpx2.SyncByteStream):
    def __init__(self, due: float, stream: httpx2.SyncByteStream) -> None:
        self._due = due
        self._stream = stream

    def __iter__(self) -> Iterator[bytes]:
        for chunk in self._stream:
            if time.monotonic() > self._due:
                raise httpx2.ReadTimeout("The answer was not complete in time.")
            yield chunk

    def close(self) -> None:
        self._stream.close()
