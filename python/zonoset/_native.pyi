from typing import Self, final

__all__ = ["MOST_EFFORT", "TABLE_BITS", "VERSION", "Task"]

VERSION: str
MOST_EFFORT: float
TABLE_BITS: int

@final
class Task:
    def __new__(cls, order: str) -> Self: ...
    def poll(self) -> str | None: ...
    def progress(self) -> str | None: ...
    def stop(self) -> None: ...
