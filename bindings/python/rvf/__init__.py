"""Compare versions of a weighted network. The rvf program does all the computing."""

from rvf.commands import RvfError, RvfWarning, compare, run
from rvf.result import Result, read

__all__ = ["Result", "RvfError", "RvfWarning", "compare", "read", "run"]
