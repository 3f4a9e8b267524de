import fixtures.loose.part
import fixtures.shop.stock.shelf as shelf
from expect import raises
from fixtures import shop
from fixtures.shop import *  # noqa: F403

assert shelf.PRICE == 3 and shelf.__package__ == "fixtures.shop.stock"
assert shop.stock.shelf is shelf and fixtures.loose.part.NAME == "fixtures.loose.part"
assert "till" in globals() and "PRICE" not in globals()
assert shop.made_on_demand == "MADE_ON_DEMAND"

with raises(ModuleNotFoundError, "No module named 'fixtures.absent'") as caught:
    import fixtures.absent
assert caught.error.name == "fixtures.absent"
with raises(ModuleNotFoundError, "is not a package"):
    import expect.inner  # noqa: F401
with raises(ImportError, "cannot import name 'absent' from 'expect'"):
    from expect import absent  # noqa: F401
for _ in range(2):
    with raises(ZeroDivisionError):
        import fixtures.loose.faulty
