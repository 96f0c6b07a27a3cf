"""The wire itself, seen through a bare WebSocket client."""

import asyncio
import functools

import aiohttp
import pytest

from bot.sandbox import Fault, Timing


def on_a_loop(test):
    @functools.wraps(test)
    def run(**fixtures):
        async def main():
            async with asyncio.timeout(10), aiohttp.ClientSession() as session:
                fixtures["dial"].session = session
                await test(**fixtures)

        asyncio.run(main())

    return run


class Dialler:
    session: aiohttp.ClientSession

    def __init__(self, slack, client):
        self.new_url = lambda: client.apps_connections_open(app_token=slack.app_token)["url"]

    async def __call__(self, url=None):
        """Return a socket and the first thing said on it."""
        socket = await self.session.ws_connect(url or self.new_url(), autoping=False)
        return socket, await socket.receive_json()


@pytest.fixture
def dial(slack, client):
    return Dialler(slack, client)


@on_a_loop
async def test_socket_url_works_once(dial):
    url = dial.new_url()
    _, greeting = await dial(url)
    assert greeting["type"] == "hello"
    with pytest.raises(aiohttp.WSServerHandshakeError):
        await dial(url)


@on_a_loop
async def test_eleventh_connection_is_turned_away(dial):
    dialled = [await dial() for _ in range(11)]
    assert [greeting["type"] for _, greeting in dialled] == ["hello"] * 10 + ["disconnect"]


@on_a_loop
async def test_each_payload_goes_to_one_of_the_connections(slack, dial):
    sockets = [(await dial())[0] for _ in range(2)]
    for number in range(20):
        slack.say(slack.en_renter, str(number))
    slack.break_sockets(Fault.DISCONNECT)
    shares = [[], []]
    for socket, share in zip(sockets, shares, strict=True):
        while (frame := await socket.receive_json())["type"] != "disconnect":
            share.append(int(frame["payload"]["event"]["text"]))
    assert all(shares)
    assert sorted(shares[0] + shares[1]) == list(range(20))


@pytest.mark.parametrize("timing", [Timing(ack=0.01, retries=(0,))])
@on_a_loop
async def test_retry_is_the_same_event_in_a_new_envelope(slack, dial):
    socket, _ = await dial()
    slack.say(slack.en_renter, "hello")
    first, second = await socket.receive_json(), await socket.receive_json()
    assert (first["retry_attempt"], second["retry_attempt"], second["retry_reason"]) == (0, 1, "timeout")
    assert first["payload"] == second["payload"]
    assert first["envelope_id"] != second["envelope_id"]


@on_a_loop
async def test_silent_socket_stays_open_and_carries_nothing(slack, dial):
    socket, _ = await dial()
    await socket.ping(b"before")
    assert (await socket.receive()).data == b"before"
    slack.break_sockets(Fault.SILENCE)
    slack.say(slack.en_renter, "hello")
    await socket.ping(b"after")
    with pytest.raises(TimeoutError):
        await socket.receive(timeout=0.1)
