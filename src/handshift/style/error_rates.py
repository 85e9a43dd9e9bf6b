"""How often the default method is wrong, as last measured by `python -m benchmarks.style`."""

import json
from importlib.resources import files

_MEASURED = json.loads((files("handshift") / "data/error-rates.json").read_text(encoding="utf-8"))

FALSE_ALARMS: dict[str, float] = _MEASURED["false_alarms"]
INSERTIONS_FOUND: dict[str, float] = _MEASURED["insertions_found"]
FOUND_BY_LENGTH: dict[str, float] = _MEASURED["found_by_length"]
