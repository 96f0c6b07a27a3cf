"""The yardstick for model use: the usual LangGraph SQL agent.

Extract the needs → list the tables → the model picks a schema → writes SQL → checks it → it runs → the model answers.
That is five calls a search, each with the whole history.
"""

from langchain_community.tools.sql_database.tool import InfoSQLDatabaseTool, ListSQLDatabaseTool, QuerySQLDatabaseTool
from langchain_community.utilities import SQLDatabase
from langchain_core.messages import AIMessage, SystemMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode

from tests.scripted_model import Call, Say

PROMPTS = {
    "extract": "Extract the renter's city, district, budget, layout and other needs from the conversation, as JSON.",
    "pick": "Pick the tables whose schema you need.",
    "write": "Write one correct SQLite query for the renter's needs. Select only useful columns, and at most 5 rows.",
    "check": "Check the last query for mistakes with NULL, types, quoting and joins. Then run it, mended if need be.",
    "answer": "Recommend the flats that the query found, in the renter's language.",
}
QUERY = (
    "SELECT id, title, district, rent, bedrooms, size_m2 FROM listings WHERE city = 'Austin' AND rent <= 1800 LIMIT 5"
)
SCRIPT = {
    "extract": Say({"city": "Austin", "budget_max": 1800, "bedrooms": 2}),
    "pick": Call("sql_db_schema", {"table_names": "listings"}),
    "write": Call("sql_db_query", {"query": QUERY}),
    "check": Call("sql_db_query", {"query": QUERY}),
    "answer": Say("Here are five flats that fit, with their rents, districts and sizes."),
}


def scripted_step(request):
    """What the scripted model says to one of the baseline's prompts, or None to any other."""
    return next((SCRIPT[step] for step, prompt in PROMPTS.items() if request["messages"][0]["content"] == prompt), None)


def build_baseline(model, engine):
    database = SQLDatabase(engine, include_tables=["listings"])
    schema, query = InfoSQLDatabaseTool(db=database), QuerySQLDatabaseTool(db=database)

    def asking(step, tool=None):
        def node(state):
            history = state["messages"]
            if step == "check":  # The checked call takes the place of the written one.
                *history, written = history
                history.append(AIMessage(written.tool_calls[0]["args"]["query"]))
            reply = (model.bind_tools([tool]) if tool else model).invoke([SystemMessage(PROMPTS[step]), *history])
            reply.id = written.id if step == "check" else None
            return {"messages": [reply]}

        return node

    def list_tables(_state):
        return {"messages": [AIMessage(f"Tables: {ListSQLDatabaseTool(db=database).invoke('')}")]}

    graph = StateGraph(MessagesState).add_sequence(
        [
            ("extract", asking("extract")),
            ("list_tables", list_tables),
            ("pick", asking("pick", schema)),
            ("get_schema", ToolNode([schema])),
            ("write", asking("write", query)),
            ("check", asking("check", query)),
            ("run", ToolNode([query])),
            ("answer", asking("answer")),
        ]
    )
    return graph.add_edge(START, "extract").compile(InMemorySaver())
