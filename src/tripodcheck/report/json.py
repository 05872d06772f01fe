"""results.json, one record a line."""

import re

from tripodcheck.results import Results

# A quote inside a JSON string is escaped, so neither pattern can match a user's text.
NULL_KEY = re.compile(r',"(?!value")\w+":null')
RECORD = re.compile(r'\{"(?:metric|id|item)":')


def render(results: Results) -> bytes:
    """Null keys are left out, except an undefined `value` and those of the protocol."""
    body = NULL_KEY.sub("", results.model_dump_json(exclude={"provenance"}))
    body = RECORD.sub(r"\n\g<0>", body).removesuffix("}")
    return f'{body},\n"provenance":{results.provenance.model_dump_json()}}}\n'.encode()
