"""Setting up logging from a dict."""

from __future__ import annotations

import logging
from importlib import import_module
from typing import Any

from _unavailable import placeholders

__getattr__ = placeholders(__name__)


def _resolve(name: Any) -> Any:
    """Return the object with a dotted name."""
    if not isinstance(name, str):
        return name
    owner, _, last = name.rpartition(".")
    if not owner:
        return import_module(name)
    home = _resolve(owner)
    found = vars(home).get(last)
    if found is None and hasattr(home, "__path__"):
        return import_module(name)
    return getattr(home, last)


def _build(factory: Any, options: dict[str, Any]) -> Any:
    factory, attributes = _resolve(options.pop("()", factory)), options.pop(".", {})
    for key, value in options.items():
        if isinstance(value, str) and value.startswith("ext://"):
            options[key] = _resolve(value.removeprefix("ext://"))
    made = factory(**options)
    vars(made).update(attributes)
    return made


def _formatter(options: dict[str, Any]) -> Any:
    if "format" in options:
        options["fmt"] = options.pop("format")
    return _build(options.pop("class", logging.Formatter), options)


def _add_rules(target: Any, level: Any, names: list[str], filters: dict[str, Any]) -> None:
    if level is not None:
        target.setLevel(level)
    for name in names:
        target.addFilter(filters[name])


def dictConfig(config: dict[str, Any]) -> None:
    if config.get("version") != 1 or config.get("incremental"):
        raise ValueError("the configuration must have version 1, and must not be incremental")
    formatters = {name: _formatter(dict(options)) for name, options in config.get("formatters", {}).items()}
    filters = {name: _build(logging.Filter, dict(options)) for name, options in config.get("filters", {}).items()}
    handlers = {}
    for name, given in config.get("handlers", {}).items():
        options = {key: value for key, value in given.items() if key not in ("class", "level", "formatter", "filters")}
        handler = handlers[name] = _build(given.get("class"), options)
        handler.name, handler.formatter = name, formatters[given["formatter"]] if given.get("formatter") else None
        _add_rules(handler, given.get("level"), given.get("filters", []), filters)

    loggers = dict(config.get("loggers", {}))
    for name, logger in logging.root.manager.loggerDict.items():
        if isinstance(logger, logging.Logger) and not any(f"{name}.".startswith(f"{other}.") for other in loggers):
            logger.disabled = config.get("disable_existing_loggers", True)
    if "root" in config:
        loggers[""] = config["root"]
    for name, options in loggers.items():
        logger = logging.getLogger(name)
        logger.handlers = [handlers[handler] for handler in options.get("handlers", ())]
        logger.disabled, logger.propagate = False, options.get("propagate", logger.propagate)
        _add_rules(logger, options.get("level"), options.get("filters", []), filters)
