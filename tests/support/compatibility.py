"""Whether a client made from one OpenAPI document still works against a later one."""

from math import inf

UPPER_BOUNDS = ("maximum", "maxLength", "maxItems")
LOWER_BOUNDS = ("minimum", "minLength", "minItems")


def breaks(old, new):
    """Each change that could break a client of `old`, as a sentence."""
    return list(_Comparison(old, new).of_documents())


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new
        self._compared = {}

    def of_documents(self):
        # Generators name their classes after these.
        for name in self.old["components"]["schemas"].keys() - self.new["components"]["schemas"]:
            yield f"the schema {name} is gone"
        for path, operations in self.old["paths"].items():
            for method, old in operations.items():
                new = self.new["paths"].get(path, {}).get(method)
                if new and (new["operationId"], new["tags"]) == (old["operationId"], old["tags"]):
                    yield from self.of_operations(old, new, old["operationId"])
                else:
                    yield f"{old['operationId']} is gone, moved or renamed"

    def of_operations(self, old, new, place):
        if new.get("security") and new["security"] != old.get("security"):
            yield f"{place} now needs other credentials"
        sent = _inputs(self.old, old), _inputs(self.new, new)
        yield from self.of_schemas(*sent, place, sent=True)
        for status, response in old["responses"].items():
            contents = new["responses"].get(status, {}).get("content", {})
            for media_type, content in response.get("content", {}).items():
                if media_type not in contents:
                    yield f"{place} no longer answers {status} with {media_type}"
                    continue
                schemas = content["schema"], contents[media_type]["schema"]
                yield from self.of_schemas(*schemas, f"{place} {status}", sent=False)

    def of_schemas(self, old, new, place, *, sent):
        """A pair of components is compared once, however many operations use it."""
        if "$ref" not in old or "$ref" not in new:
            return self._of_schemas(old, new, place, sent=sent)
        if (key := (old["$ref"], new["$ref"], sent)) not in self._compared:
            self._compared[key] = list(self._of_schemas(old, new, "", sent=sent))
        return [place + each for each in self._compared[key]]

    def _of_schemas(self, old, new, place, *, sent):
        """What is sent may only widen, and what is received may only narrow or gain fields."""
        old, new = _resolved(self.old, old), _resolved(self.new, new)
        if len(_choices(old)) > 1 or len(_choices(new)) > 1:
            yield from self.of_unions(old, new, place, sent=sent)
            return
        narrow, wide = (old, new) if sent else (new, old)
        for keyword in ("type", "enum", "const"):
            if keyword in wide and not _values(narrow.get(keyword, "any")) <= _values(
                wide[keyword]
            ):
                yield f"{place} has another {keyword}"
        if any(narrow.get(bound, inf) > wide.get(bound, inf) for bound in UPPER_BOUNDS) or any(
            narrow.get(bound, -inf) < wide.get(bound, -inf) for bound in LOWER_BOUNDS
        ):
            yield f"{place} has other bounds"
        for name in set(wide.get("required", ())) - set(narrow.get("required", ())):
            yield f"{place}.{name} is {'now' if sent else 'no longer'} required"
        for name, field in old.get("properties", {}).items():
            if name not in new.get("properties", {}):
                yield f"{place}.{name} is gone"
                continue
            yield from self.of_schemas(field, new["properties"][name], f"{place}.{name}", sent=sent)
        for keyword in ("items", "additionalProperties"):
            if isinstance(old.get(keyword), dict):
                yield from self.of_schemas(old[keyword], new.get(keyword, {}), place, sent=sent)

    def of_unions(self, old, new, place, *, sent):
        olds, news = _choices(old), _choices(new)
        fits = [[not any(self.of_schemas(a, b, place, sent=sent)) for b in news] for a in olds]
        # A new type of event is read as an unknown one, so only the old ones must stay.
        if not all(map(any, fits if sent or "discriminator" in old else zip(*fits, strict=True))):
            yield f"{place} has other alternatives"


def _resolved(document, node):
    if "$ref" not in node:
        return node
    _, _, section, name = node["$ref"].split("/")
    return document["components"][section].get(name, {})


def _inputs(document, operation):
    """An operation's parameters and body, as one object."""
    inputs = {
        f"{each['in']} {each['name']}": each
        for each in (_resolved(document, node) for node in operation.get("parameters", ()))
    }
    if body := operation.get("requestBody"):
        inputs["body"] = body | body["content"]["application/json"]
    return {
        "properties": {name: each["schema"] for name, each in inputs.items()},
        "required": [name for name, each in inputs.items() if each.get("required")],
    }


def _choices(schema):
    return schema.get("oneOf") or schema.get("anyOf") or [schema]


def _values(value):
    return set(value) if isinstance(value, list) else {value}
