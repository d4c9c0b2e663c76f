"""JSON schemas, derived from the declarations in `decisions.contracts` and from the settings."""

import ast
import inspect
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from typing import Any, get_type_hints

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema
from typing_extensions import is_typeddict

from decisions.kinds import KINDS, Kind
from decisions.method.rating.settings import RatingSettings
from decisions.method.settings import Settings


def _meanings(declared: Any) -> dict[str, str]:
    """The docstring under each field. Pydantic's own reading drops those that are inherited."""
    bases = filter(is_typeddict, declared.__orig_bases__)
    meanings = {name: text for base in bases for name, text in _meanings(base).items()}
    # One that is declared by a call has no source.
    with suppress(OSError):
        [source] = ast.parse(inspect.getsource(declared)).body
        for lines in pairwise(ast.iter_child_nodes(source)):
            match lines:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    meanings[name] = inspect.cleandoc(text)
    return meanings


class _Explained(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def typed_dict_schema(self, schema: core_schema.TypedDictSchema) -> JsonSchemaValue:
        described = super().typed_dict_schema(schema)
        for name, meaning in _meanings(schema["cls"]).items():
            described["properties"][name]["description"] = meaning
        return described


def _settings(declared: type, kind: Kind) -> JsonSchemaValue:
    described = {
        name: TypeAdapter(held).json_schema() | {"examples": [getattr(declared, name)]}
        for name, held in get_type_hints(declared).items()
    }
    for name, rule in kind.rows.items():
        meaning = f"{rule.meaning} It takes {rule.values.expected}."
        described[name] |= {"title": str(rule.label), "description": meaning}
    described["preset"] = {"enum": kind.presets, "description": "To start a change from."}
    return {"type": "object", "properties": described, "additionalProperties": False}


def derive(types: Iterable[Any]) -> tuple[dict[Any, JsonSchemaValue], dict[str, JsonSchemaValue]]:
    """The schema of each type, and by name the components that these refer to."""
    schemas, shared = TypeAdapter.json_schemas(
        [(each, "serialization", TypeAdapter(each)) for each in dict.fromkeys(types)],
        ref_template="#/components/schemas/{model}",
        schema_generator=_Explained,
    )
    settings = {
        "ChooseSettings": _settings(Settings, KINDS["choose"]),
        "RateSettings": _settings(RatingSettings, KINDS["rate"]),
    }
    either = {"anyOf": [{"$ref": f"#/components/schemas/{name}"} for name in settings]}
    components = shared["$defs"] | settings | {"Settings": either}
    return {each: schema for (each, _), schema in schemas.items()}, components
