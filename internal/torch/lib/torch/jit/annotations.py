"""The names from typing that older programs import from here."""

import typing

Any, Dict, List, Optional, Tuple = (getattr(typing, name) for name in ("Any", "Dict", "List", "Optional", "Tuple"))
