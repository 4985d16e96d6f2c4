"""Every error that the product raises on purpose."""


class ReaderError(Exception):
    """A call failed. The message gives the cause and the next step."""


class BadRequest(ReaderError):
    """A prompt or a resource was asked for wrongly."""


class NotFound(BadRequest):
    """No such file for this caller: it is absent, outside the roots or another caller's."""


class Pending(ReaderError):
    """A first read outlasted the call. The work goes on, so the same call will succeed later."""


class WorkerLost(ReaderError):
    """A parser crashed, hung or passed its memory limit, after `done` steps of its task."""

    def __init__(self, message: str, done: int = 0, fate: str = "") -> None:
        super().__init__(message)
        self.done = done
        self.fate = fate  # like "crashed"


class Disturbed(ReaderError):
    """A file or the state folder changed under a call, which is then tried once more."""


class RateLimited(ReaderError):
    """A caller of a shared server has used up their calls for the moment."""


def cause_of(error: ReaderError, name: str) -> str:
    """What an error says of a file, without the file's name in front."""
    return str(error).removeprefix(name).lstrip(": ")
