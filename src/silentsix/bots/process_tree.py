"""A process with all that it starts: measured as one, and ended as one, even if we are killed."""

import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from typing import Any


class ProcessTree:
    """Runs Python with `arguments`, out of reach of Ctrl-C. It must wait for its input to begin."""

    def __init__(self, arguments: list[str], env: dict[str, str], stderr: int | None) -> None:
        python, flags = sys.executable, 0
        if sys.platform == "win32":
            # A venv's python.exe only launches the real one, which could miss joining the job.
            python, env = vars(sys)["_base_executable"], env | {"__PYVENV_LAUNCHER__": python}
            flags = subprocess.CREATE_NEW_PROCESS_GROUP
        self.root = subprocess.Popen(
            [python, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            env=env,
            start_new_session=True,
            creationflags=flags,
        )
        self._end_all = [_tether(self.root.pid)]
        self._members: set[Any] = set()

    def uses_more_than(self, limit: int) -> bool:
        """In bytes. It looks at every process on the machine, so ask only now and then."""
        import psutil  # Only this side needs it, and the bots' processes start quicker without.

        def total(size: Callable[[Any], int]) -> int:
            found = 0
            for member in self._members:
                with contextlib.suppress(psutil.Error):
                    found += size(member)
            return found

        with contextlib.suppress(psutil.Error):
            root = psutil.Process(self.root.pid)
            # Those seen before count still, since an orphan is nobody's child.
            known = (member for member in self._members if member.is_running())
            self._members = {root, *root.children(recursive=True), *known}
        if total(lambda member: member.memory_info().rss) <= limit:
            return False
        # Forks share most of their pages. Counting each page once is exact, but slow.
        return not psutil.LINUX or total(lambda member: member.memory_full_info().pss) > limit

    def kill(self) -> None:
        """From any thread, and as often as it likes."""
        with contextlib.suppress(IndexError):
            self._end_all.pop()()
        if members := self._members:
            import psutil

            for member in members:  # Some may have left the group.
                with contextlib.suppress(psutil.Error):
                    member.kill()


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _EXTENDED_LIMITS, _KILL_ON_CLOSE, _SET_QUOTA_AND_TERMINATE = 9, 0x2000, 0x101

    class _Limits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("rest", ctypes.c_char * (124 if sys.maxsize > 2**32 else 92)),
        )

    def _tether(pid: int) -> Callable[[], None]:
        """Puts the process in a job, which Windows ends when our handle to it closes."""
        system = ctypes.WinDLL("kernel32", use_last_error=True)
        system.CreateJobObjectW.restype = system.OpenProcess.restype = wintypes.HANDLE
        job = wintypes.HANDLE(system.CreateJobObjectW(None, None))
        process = wintypes.HANDLE(system.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid))
        limits = _Limits(flags=_KILL_ON_CLOSE)
        if not (
            system.SetInformationJobObject(
                job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
            )
            and system.AssignProcessToJobObject(job, process)
        ):
            raise ctypes.WinError(ctypes.get_last_error())
        system.CloseHandle(process)

        def end_all() -> None:
            system.TerminateJobObject(job, 1)
            system.CloseHandle(job)

        return end_all

else:

    def _tether(pid: int) -> Callable[[], None]:
        """A shell ends the group when our pipe to it closes. A looping bot would not notice."""
        keeper = subprocess.Popen(
            ["/bin/sh", "-c", f"read line; kill -s KILL -- -{pid}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

        def end_all() -> None:
            with contextlib.suppress(OSError):
                os.killpg(pid, signal.SIGKILL)
            with keeper:
                keeper.kill()

        return end_all
