import pytest

from agent.language.chat_model import ChatModel, Completion, json_object_in
from tests.scripted_model import Call, Fail, Hang, Say, Trickle

SCHEMA = {"title": "answer", "type": "object"}


def ask(model):
    return model.complete_json([("user", "Answer in json.")], SCHEMA)


def method_of(request):
    return "tools" if "tools" in request else request.get("response_format", {}).get("type")


def test_by_default_it_asks_for_a_schema_at_temperature_zero(server):
    server.script(Say("{}"))
    assert ask(ChatModel(server.settings())) == Completion("{}", 1)
    (request,) = server.requests
    assert (method_of(request), request["temperature"], request["max_completion_tokens"]) == ("json_schema", 0, 1024)


def test_a_refused_output_method_gives_way_to_the_next_and_is_not_tried_again(server):
    model = ChatModel(server.settings())
    server.script(Fail(400, "This response_format type is unavailable"), Fail(400, "tool_choice is not supported"))
    server.otherwise = Say("{}")
    assert (ask(model), ask(model)) == (Completion("{}", 3), Completion("{}", 1))
    assert [method_of(request) for request in server.requests] == ["json_schema", "tools", "json_object", "json_object"]


def test_a_server_that_refuses_every_method_is_given_up_on(server):
    server.otherwise = Fail(400, "invalid json")
    assert ask(ChatModel(server.settings())) == Completion(None, 4)


def test_a_method_that_was_set_is_kept_to(server):
    server.otherwise = Fail(400, "response_format is unavailable")
    assert ask(ChatModel(server.settings(output_method="json_mode"))) == Completion(None, 1)


def test_a_refused_temperature_is_left_out_from_then_on_even_for_tool_calls(server):
    model = ChatModel(server.settings())
    server.script(Fail(400, "Unsupported value: 'temperature' does not support 0"), Say("{}"), Say("Hello"))
    assert ask(model) == Completion("{}", 2)
    model.client.invoke("Hello")
    assert ["temperature" in request for request in server.requests] == [True, False, False]
    assert method_of(server.requests[1]) == "json_schema"


def test_an_older_server_gets_the_older_name_for_the_token_limit(server):
    server.script(Fail(422, "Extra inputs are not permitted: max_completion_tokens"), Say("{}"))
    ask(ChatModel(server.settings()))
    assert server.requests[1]["max_tokens"] == 1024
    assert "max_completion_tokens" not in server.requests[1]


@pytest.mark.parametrize("reply", [Call("answer", {"a": 1}), Say({"a": 1})])
def test_a_forced_tool_is_read_whether_or_not_the_server_calls_it(server, reply):
    server.script(reply)
    assert json_object_in(ask(ChatModel(server.settings(output_method="function_calling"))).text) == {"a": 1}


@pytest.mark.parametrize("failure", [Fail(500), Fail(429), Fail(401), Fail(400, "context length exceeded"), Hang()])
def test_a_server_that_fails_or_hangs_gets_one_call(server, failure):
    server.script(failure)
    assert ask(ChatModel(server.settings(timeout_seconds=0.2))) == Completion(None, 1)


@pytest.mark.parametrize(
    "text", ['```json\n{"a": 1}\n```', '<think>maybe {"a": 2}</think>{"a": 1}', 'Sure! {"a": 1} Bye.']
)
def test_the_object_is_found_among_fences_thoughts_and_prose(server, text):
    server.script(Say(text))
    assert json_object_in(ask(ChatModel(server.settings())).text) == {"a": 1}


def test_the_timeout_holds_against_a_server_that_keeps_sending_blank_lines(server):
    server.script(Trickle())
    assert ask(ChatModel(server.settings(timeout_seconds=0.3))) == Completion(None, 1)


def test_a_model_that_once_writes_bad_json_keeps_its_output_method(server):
    server.script(Fail(400, "Failed to generate JSON. Please adjust your prompt."), Say("{}"))
    model = ChatModel(server.settings())
    assert (ask(model), ask(model)) == (Completion(None, 1), Completion("{}", 1))
    assert server.requests[1]["response_format"]["type"] == "json_schema"
