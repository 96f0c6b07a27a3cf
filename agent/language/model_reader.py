"""The reader that asks a model about whatever the grammar left unread."""

from dataclasses import replace

from pydantic import BaseModel, ValidationError

from agent.language.chat_model import ChatModel, json_object_in
from agent.language.claims import Claim, ClaimChecker
from agent.language.grammar.reader import GrammarReader, Parse
from agent.language.prompts import INTENTS, MOST_OPERATIONS, SCHEMA, reading_prompt, repair_prompt
from agent.language.reading import Context, Intent, Reading


class _Answer(BaseModel):
    intent: str
    operations: list[Claim]


class ModelReader:
    """The grammar's reading always stands. The model may add to it, where code can check what it says."""

    def __init__(self, grammar: GrammarReader, model: ChatModel) -> None:
        self._grammar = grammar
        self._model = model

    def read(self, text: str, context: Context) -> Reading:
        parse = self._grammar.parse(text, context)
        if not parse.reading.unread:
            return parse.reading
        answer, calls = self._ask(text, parse.reading, context)
        reading = self._merge(text, parse, answer, context) if answer else parse.reading
        return replace(reading, model_calls=calls)

    def _ask(self, text: str, reading: Reading, context: Context) -> tuple[_Answer | None, int]:
        """One call, and one more if the answer is malformed. A model that is down gets no second try."""
        prompt, calls = reading_prompt(text, reading.unread, context), 0
        for _attempt in range(2):
            completion = self._model.complete_json(prompt, SCHEMA)
            calls += completion.calls
            if completion.text is None:
                break
            try:
                return _Answer.model_validate(json_object_in(completion.text)), calls
            except ValueError as error:
                prompt = repair_prompt(prompt, completion.text, _problem(error))
        return None, calls

    def _merge(self, text: str, parse: Parse, answer: _Answer, context: Context) -> Reading:
        reading = parse.reading
        checker = ClaimChecker(text, parse, self._grammar, context)
        quotes = [claim.quote for claim in answer.operations[:MOST_OPERATIONS] if checker.accept(claim)]
        intent = reading.intent
        if quotes and intent in (Intent.UNKNOWN, Intent.YES, Intent.NO, Intent.THANKS, Intent.HELP):
            intent = Intent.SEARCH
        elif intent is Intent.UNKNOWN and answer.intent in INTENTS:
            intent = Intent(answer.intent)
        unread = [span for span in reading.unread if not checker.has_read(span)]
        if not answer.operations and intent is not Intent.UNKNOWN:
            unread = [span for span in unread if not checker.may_be_small_talk(span)]
        operations = (*reading.operations, *checker.operations)
        return replace(reading, intent=intent, operations=operations, unread=tuple(unread))


def _problem(error: ValueError) -> str:
    if isinstance(error, ValidationError):
        return "; ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
    return str(error)
