"""The one place where operations change the criteria."""

from collections.abc import Iterable
from typing import Any

from agent.language.reading import Operation
from agent.listings.criteria import Criteria

_DEFAULTS: dict[str, Any] = {key: field.default for key, field in Criteria.model_fields.items()}
_OF_ONE_CITY = ("state", "areas", "not_areas", "metro_lines", "not_metro_lines")
_RANGES = ("rent", "bedrooms", "size", "floor")
_OPPOSITES = {
    one: other
    for key in ("areas", "orientation", "features", "keywords", "metro_lines")
    for one, other in ((key, f"not_{key}"), (f"not_{key}", key))
}


def apply_operations(criteria: Criteria, operations: Iterable[Operation]) -> Criteria:
    """Apply the operations in order. Where two conditions cannot both hold, the newer one stays."""
    values = dict(vars(criteria))
    for operation in operations:
        if operation.key is None:
            values = dict(_DEFAULTS)
            continue
        key, new = operation.key, _new_value(operation, operation.key, values[operation.key])
        if key == "city" and values["city"] not in (None, new):
            values |= {local: _DEFAULTS[local] for local in _OF_ONE_CITY}
        values[key] = new
        _drop_contradictions(values, key)
        values["soft"] = tuple(name for name in values["soft"] if _is_stated(name, values))
    return Criteria.model_validate(values)


def _new_value(operation: Operation, key: str, old: Any) -> Any:
    match operation.verb:
        case "add":
            return old if operation.value in old else (*old, operation.value)
        case "remove":
            return tuple(item for item in old if item != operation.value)
        case "set":
            return tuple(operation.value) if isinstance(old, tuple) else operation.value
        case "clear":
            return _DEFAULTS[key]


def _drop_contradictions(values: dict[str, Any], newest: str) -> None:
    if opposite := _OPPOSITES.get(newest):
        values[opposite] = tuple(item for item in values[opposite] if item not in values[newest])
    for name in _RANGES:
        low, high = f"{name}_min", f"{name}_max"
        if values[low] is not None and values[high] is not None and values[low] > values[high]:
            values[high if newest == low else low] = None


def _is_stated(name: str, values: dict[str, Any]) -> bool:
    return name in values["features"] or values.get(name) not in (None, ())
