"""softchef's front ends: `Chef` for Python, and the command line."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from softchef.chef import Chef

__all__ = ["Chef"]


def __getattr__(name: str) -> Any:
    # The command line imports this package, and its --help should not wait for the engine.
    if name == "Chef":
        from softchef.chef import Chef

        return Chef
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
