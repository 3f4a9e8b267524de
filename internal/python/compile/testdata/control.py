def blocks(items):
    for item in items:
        try:
            with item as value:
                return value
        except KeyError as error:
            continue
        finally:
            yield item


async def waiting(source):
    async for item in source:
        try:
            await item
        except* OSError:
            raise


match subject:
    case [1 | None, *rest] if rest:
        del rest
    case {"key": Point(x, y=0)}:
        assert x, "zero"
