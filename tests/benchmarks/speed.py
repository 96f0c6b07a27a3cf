"""Speed, as ratios from one run. `make bench`, or `make bench ARGS="echo scale"` for some of its parts."""

import json
import random
import sys
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from agent.language.chat_model import ChatModel
from agent.listings.criteria import Criteria
from agent.listings.inventory import Inventory
from agent.listings.search import Search
from agent.listings.tradeoffs import trade_offs
from agent.storage.database import Database
from bot.sandbox import Sandbox
from bot.slack.manifest import load_manifest
from data.generate import sample_listings
from tests.agency import Agency
from tests.benchmarks.baseline import build_baseline, scripted_step
from tests.flats import stock
from tests.processes import BotProcess
from tests.scripted_model import Say, ScriptedModel
from tests.workspace import slack_settings

# Each is read by the grammar alone, and starts over, so that it keeps nothing of the one before.
SEARCHES = [
    "start over. 2 bedroom in Austin under $1,800",
    "重新找，北京 3000-5000 的两室一厅",
    "start over. 1 bed in Seattle with parking and a balcony, cheapest first",
    "重新找，上海浦东一居，近地铁，最好朝南",
]
NO_MATCH = [
    "start over. 2 bedroom in Austin under $500 with a pool",
    "重新找，北京朝阳整租三居，3000以内，朝南，有电梯",
]
# Two turns in each are beyond the grammar, and go to the model.
CONVERSATIONS = [
    "2 bedroom in Austin under $1,800|it must allow cats|cheaper|something my easel would enjoy|with parking|"
    "show me more|make it 2000|north austin only|somewhere a night owl could thrive|drop the parking",
    "帮我推荐北京 3000-5000 的两室一厅|要朝南的|近地铁|能让我的画架也舒坦的|预算加500|换一批|要有电梯|昌平也行|"
    "适合夜猫子折腾的那种|便宜点的",
]
MODEL_DELAY_SECONDS = 0.2
AT_ONCE = 300
MEMORY_TURNS = 10_000


def listings(count):
    """The sample listings over and over, with other ids and slightly other rents."""
    chance = random.Random(1)
    for number, flat in enumerate(islice(cycle(sample_listings()), count)):
        yield flat.model_copy(
            update={
                "id": f"L{chance.randrange(10**6):06}-{number}",
                "rent": round(flat.rent * chance.uniform(0.9, 1.1)),
            }
        )


def office_of(folder, count):
    path = folder / f"{count}.sqlite"
    is_new, database = not path.exists(), Database(f"sqlite:///{path}")
    if is_new:
        stock(database, listings(count))
    return closing(database)


@contextmanager
def connected(folder, database, **process):
    with Sandbox(load_manifest(), timeout=120) as slack:
        settings = slack_settings(slack, str(database.url), MAX_MESSAGES_PER_MINUTE="100000")
        with BotProcess(folder, settings, **process) as bot:
            slack.wait_for_bot()
            yield slack, bot


def timed(function, *arguments):
    started = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - started


def burst(slack, people, texts):
    """Everyone writes at once. Gives the answers a second, by the sandbox's own timestamps."""
    asked = [slack.say(person, text) for person, text in zip(people, texts, strict=False)]
    answered = []
    for person, message in zip(people, asked, strict=True):
        while not (answers := slack.bot_messages(person, after=message)):
            time.sleep(0.02)
        answered.append(float(answers[0].ts))
    return len(people) / (max(answered) - float(asked[0].ts))


def echo(folder):
    """Both run throughout and take turns, so that a change in the machine's load falls on both."""
    with office_of(folder, 100_000) as database, ExitStack() as stack:
        bare = stack.enter_context(
            connected(folder, database, command=[sys.executable, "-m", "tests.benchmarks.echo"])
        )[0]
        ours = stack.enter_context(connected(folder, database))[0]
        crowds = {slack: [slack.add_person(f"Renter {n}") for n in range(AT_ONCE)] for slack in (bare, ours)}
        seconds, rates = {bare: [], ours: []}, {bare: [], ours: []}
        for number, text in enumerate(islice(cycle(SEARCHES), 220)):
            for slack, people in crowds.items():
                seconds[slack].append(timed(slack.ask, people[number % 10], text))
                time.sleep(0.02)  # What a bot does after its answer must not count against the other.
        for _ in range(3):
            for slack, people in crowds.items():
                rates[slack].append(burst(slack, people, cycle(SEARCHES)))
                time.sleep(1)
    slow, quick = (median(seconds[slack][20:]) * 1000 for slack in (ours, bare))
    yield f"DM to reply, median: {slow:.1f} ms, echo {quick:.1f} ms", slow / quick, "at most", 12
    few, many = median(rates[ours]), median(rates[bare])
    yield (
        f"{AT_ONCE} renters at once: {few:.0f} replies a second, echo {many:.0f}; echo ÷ ours",
        many / few,
        "at most",
        12,
    )


def baseline(folder):
    def slow_model(request):
        time.sleep(MODEL_DELAY_SECONDS)
        return scripted_step(request) or Say({"intent": "search", "operations": []})

    def use(talk):
        server.requests.clear()
        waits = [timed(talk, text, f"renter {n}") for n, turns in enumerate(CONVERSATIONS) for text in turns.split("|")]
        prompts = sum(len(json.dumps(request, ensure_ascii=False)) for request in server.requests)
        return len(server.requests), sum(waits), prompts

    with office_of(folder, 10_000) as database, ScriptedModel() as server:
        server.otherwise, model = slow_model, ChatModel(server.settings())
        usual, agency = build_baseline(model.client, database.engine), Agency(database, model)
        theirs = use(lambda text, user: usual.invoke({"messages": [text]}, {"configurable": {"thread_id": user}}))
        ours = use(agency.say)
    for what, their, our, target in zip(
        ("Model calls", "Seconds of waiting", "Prompt characters"), theirs, ours, (5, 5, 20), strict=True
    ):
        yield f"{what}: {our:,.0f}, baseline {their:,.0f}; baseline ÷ ours", their / our, "at least", target


def scale(folder):
    with office_of(folder, 10_000) as small, office_of(folder, 100_000) as large, ExitStack() as stack:
        offices = [(stack.enter_context(connected(folder, database))[0], database) for database in (small, large)]
        for what, texts in (("with matches", SEARCHES), ("with trade-offs", NO_MATCH)):
            whole, alone = ([], []), ([], [])
            for text in islice(cycle(texts), 120):
                for times, (slack, _) in zip(whole, offices, strict=True):
                    times.append(timed(slack.ask, slack.en_renter, text))
                    time.sleep(0.02)
            for times, (_, database) in zip(alone, offices, strict=True):
                times.extend(_queries(database, texts))
            (before, after), (inner, outer) = ([median(times[20:]) * 1000 for times in pair] for pair in (whole, alone))
            queries = f"its queries alone: {inner:.1f} → {outer:.1f} ms"
            yield (
                f"A search {what}, 10,000 → 100,000 listings: {before:.1f} → {after:.1f} ms ({queries})",
                after / before,
                "at most",
                2,
            )


def _queries(database, texts):
    agency = Agency(database)
    wanted = [Criteria(**agency.say(text).criteria) for text in texts]
    with database.read() as connection:
        search = Search(connection, Inventory(connection, 0), agency.clock().date())
        return [timed(lambda c=c: search.find(c).total or trade_offs(search, c)) for c in islice(cycle(wanted), 60)]


def memory(folder):
    with office_of(folder, 100_000) as database, connected(folder, database) as (slack, bot):
        people, megabytes = [slack.add_person(f"Renter {n}") for n in range(100)], []
        for round_ in range(MEMORY_TURNS // len(people)):
            burst(slack, people, islice(cycle(SEARCHES + NO_MATCH), round_, None))
            status = Path(f"/proc/{bot.process.pid}/status").read_text()
            megabytes.append(int(status.partition("VmRSS:")[2].split()[0]) / 1024)
    early, last = megabytes[len(megabytes) // 5], megabytes[-1]
    yield f"Memory over {MEMORY_TURNS:,} turns, highest MB", max(megabytes), "at most", 300
    yield f"Memory after a fifth of them and at the end: {early:.0f} → {last:.0f} MB", last / early, "at most", 1.1


def main():
    parts, missed = {part.__name__: part for part in (echo, baseline, scale, memory)}, False
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or parts:
            for what, figure, side, target in parts[name](Path(folder)):
                holds = figure <= target if side == "at most" else figure >= target
                missed |= not holds
                print(f"{'ok  ' if holds else 'MISS'} {what}: {figure:.1f} ({side} {target})", flush=True)
    sys.exit(missed)


if __name__ == "__main__":
    main()
