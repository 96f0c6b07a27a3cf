"""Small rules that combine into a description of JSON, and complain in Slack's words."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

Rule = Callable[[Any, str], Iterator[str]]
"""Takes a value and its JSON pointer, and yields what is wrong with it."""


def problem(text: str, pointer: str) -> str:
    return f"{text} [json-pointer:{pointer}]"


def satisfies(test: Callable[[Any], object], complaint: str) -> Rule:
    def check(value: Any, at: str) -> Iterator[str]:
        if not test(value):
            yield problem(complaint, at)

    return check


def all_of(*rules: Rule) -> Rule:
    """Stop at the first rule that complains, so that each may rely on those before it."""

    def check(value: Any, at: str) -> Iterator[str]:
        for rule in rules:
            if problems := list(rule(value, at)):
                yield from problems
                return

    return check


BOOLEAN = satisfies(lambda value: isinstance(value, bool), "must provide a boolean")
STRING = satisfies(lambda value: isinstance(value, str), "must provide a string")
OBJECT = satisfies(lambda value: isinstance(value, dict), "must provide an object")
ARRAY = satisfies(lambda value: isinstance(value, list), "must provide an array")


def string(longest: int) -> Rule:
    return all_of(
        STRING,
        satisfies(bool, "must be more than 0 characters"),
        satisfies(lambda text: len(text) <= longest, f"must be less than {longest + 1} characters"),
    )


def optional_string(longest: int) -> Rule:
    return all_of(STRING, satisfies(lambda text: len(text) <= longest, f"must be less than {longest + 1} characters"))


def matching(pattern: str) -> Rule:
    return all_of(STRING, satisfies(re.compile(pattern).fullmatch, f"input must match regex pattern: {pattern}"))


def integer(least: int, most: int) -> Rule:
    return satisfies(lambda n: type(n) is int and least <= n <= most, f"must be an integer from {least} to {most}")


def one_of(*choices: str) -> Rule:
    return satisfies(lambda value: value in choices, "must be a valid enum value")


def array(item: Rule, *, most: int | None = None, least: int = 1) -> Rule:
    def check(items: Any, at: str) -> Iterator[str]:
        if len(items) < least:
            yield problem(f"must provide at least {least} items", at)
        if most is not None and len(items) > most:
            yield problem(f"no more than {most} items allowed", at)
        for index, value in enumerate(items):
            yield from item(value, f"{at}/{index}")

    return all_of(ARRAY, check)


def record(required: Mapping[str, Rule], **optional: Rule) -> Rule:
    """An object with these keys and no others."""
    rules = {**required, **optional}

    def check(fields: Any, at: str) -> Iterator[str]:
        for key in required:
            if key not in fields:
                yield problem(f"missing required field: {key}", at)
        for key, value in fields.items():
            if key in rules:
                yield from rules[key](value, f"{at}/{key}")
            else:
                yield problem(f"invalid additional property: {key}", at)

    return all_of(OBJECT, check)


def by_type(**rules: Rule) -> Rule:
    """An object whose `type` chooses the rule for the rest of it."""

    def check(fields: Any, at: str) -> Iterator[str]:
        kind = fields.get("type")
        if isinstance(kind, str) and kind in rules:
            yield from rules[kind]({key: value for key, value in fields.items() if key != "type"}, at)
        else:
            yield problem(f"unsupported type: {kind}", f"{at}/type")

    return all_of(OBJECT, check)


def unique(key: str) -> Rule:
    """An array of objects in which no two have the same value for this key."""

    def check(items: Any, at: str) -> Iterator[str]:
        values = [item.get(key) for item in items]
        for index, value in enumerate(values):
            if value is not None and value in values[:index]:
                yield problem(f'`{key}` "{value}" already exists', f"{at}/{index}/{key}")

    return check
