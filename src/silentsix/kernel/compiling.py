"""The two decorators that hand a function to Numba."""

import contextlib
import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from silentsix.kernel import lowering  # noqa: F401  (importing it is what teaches Numba)

F = TypeVar("F", bound=Callable[..., Any])

# The kernel allocates nothing, so it needs no reference counts. It never divides by zero.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def _fingerprint() -> str:
    package = Path(__file__).parent.parent
    sources = sorted([*package.glob("kernel/*.py"), *package.glob("rules/*.py")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]


_FINGERPRINT = _fingerprint()


def inlined(function: F) -> F:
    """A part of the kernel that only compiled code calls."""
    options: dict[str, Any] = _OPTIONS | {"forceinline": True, "no_cpython_wrapper": True}
    return cast(F, numba.njit(**options)(function))


def compiled(function: F) -> F:
    """A way into the kernel from Python. It releases the GIL, and is cached on disk."""
    # Numba checks only the function's own file, but its code holds parts of many others.
    function.__qualname__ += f"_{_FINGERPRINT}"
    dispatcher: Any = numba.njit(nogil=True, **_OPTIONS)(function)
    # Numba tries the package's folder, then the user's cache, and raises if both are read-only.
    with contextlib.suppress(RuntimeError):
        dispatcher.enable_caching()
    return cast(F, dispatcher)
