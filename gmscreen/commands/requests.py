"""What can be asked of the open campaign without being a step in it."""

from gmscreen.campaign.records import Ids
from gmscreen.rules.base import Record


class Request(Record, frozen=True):
    pass


class Undo(Request, frozen=True):
    pass


class Redo(Request, frozen=True):
    pass


class Retype(Request, frozen=True):
    """Play the last roll again, with the typed total or fresh dice. `number` picks one of a step's rolls."""

    number: int | None = None
    needs_total: bool = False


class Show(Request, frozen=True):
    who: Ids


class ShowOrder(Request, frozen=True):
    pass


class ShowOwed(Request, frozen=True):
    pass


class ShowLog(Request, frozen=True):
    words: str = ""


class Help(Request, frozen=True):
    text: str


class FileRequest(Request, frozen=True):
    pass


class NewCampaign(FileRequest, frozen=True):
    path: str


class OpenCampaign(FileRequest, frozen=True):
    path: str


class SaveCopy(FileRequest, frozen=True):
    path: str


class ListBackups(FileRequest, frozen=True):
    pass


class RestoreBackup(FileRequest, frozen=True):
    number: int  # 1 is the newest
