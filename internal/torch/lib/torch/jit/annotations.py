"""The names from typing that older programs import from here."""

import typing

Any, Dict, List, Optional, Tuple = (getattr(typing, name) for name in ("Any", "Dict", "List", "Optional", "Tuple"))

# A number or a list of them. Only the name matters, as nothing is scripted.
BroadcastingList1 = BroadcastingList2 = BroadcastingList3 = list
