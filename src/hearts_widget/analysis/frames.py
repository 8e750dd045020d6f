"""pandas is optional, so it is imported only when a frame is asked for."""

from types import ModuleType


def import_pandas() -> ModuleType:
    try:
        import pandas
    except ModuleNotFoundError:
        raise ModuleNotFoundError(
            'to_frame() needs pandas, which the "lab" extra includes: pip install pandas'
        ) from None
    return pandas
