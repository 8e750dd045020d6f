from ..table.conftest import invited, random_match, table  # noqa: F401 (fixtures)
