"""Drawing a printout on landscape pages. Run as a program, it turns one from stdin into a PDF on stdout."""

import sys
from bisect import bisect_right
from collections.abc import Iterator

import msgspec
from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFont,
    QGuiApplication,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextDocument,
)

from gmscreen.reference.documents import FOOTER, Block, Printout
from gmscreen.rules.base import Refusal

POINTS = 7.5
MOST_ROWS = 100  # more than a column holds


def landscape() -> QPageLayout:
    letter = QLocale.system().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    size = QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)
    return QPageLayout(size, QPageLayout.Orientation.Landscape, QMarginsF(28, 28, 28, 22))


def pdf(pages: Printout) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(pages.title)
    writer.setCreator("gmscreen")
    writer.setResolution(600)
    writer.setPageLayout(landscape())
    draw(pages, writer)
    return bytes(buffer.data().data())


def _parts(
    block: Block, paper: QPagedPaintDevice, font: QFont, width: float, height: float, room: float
) -> Iterator[QTextDocument]:
    """As many rows in each as fit a column. One that must be split anyway begins in the `room` left."""

    def laid_out(start: int, end: int) -> QTextDocument:
        document = QTextDocument()
        document.documentLayout().setPaintDevice(paper)
        document.setDefaultFont(font)
        document.setDocumentMargin(0)
        document.setHtml(block.html(start, end))
        document.setTextWidth(width)
        return document

    def fitting(start: int, within: float) -> int:
        ends = range(start + 1, min(start + MOST_ROWS, len(block.rows)) + 1)
        if laid_out(start, ends[-1]).size().height() <= within:
            return len(ends)
        return bisect_right(ends, within, key=lambda end: laid_out(start, end).size().height())

    start = 0
    while start < len(block.rows):
        end = start + max(fitting(start, height), 1)
        if not start and end < len(block.rows) and room > height / 4:
            end = fitting(start, room) or end
        yield laid_out(start, end)
        start = end


def draw(pages: Printout, paper: QPagedPaintDevice) -> None:
    """A block goes under the last if there is room, and only a row too tall for any column is cut."""
    font = QFont(QGuiApplication.font().family())
    font.setPointSizeF(POINTS)
    gap = paper.logicalDpiY() / 6
    width, height = (paper.width() + gap) / pages.columns - gap, paper.height() - gap
    columns: list[list[tuple[QTextDocument, int, float]]] = []  # a block, which part of it, and how far down
    filled: list[float] = []
    parts = (  # each block is laid out once those before it have been placed
        part
        for block in pages.blocks
        for part in _parts(block, paper, font, width, height, height - filled[-1] if filled else 0)
    )
    for document in parts:
        needed = document.size().height()
        if filled and filled[-1] + needed <= height:
            columns[-1].append((document, 0, filled[-1]))
            filled[-1] += needed + gap
            continue
        if needed > height:
            document.setPageSize(QSizeF(width, height))
            needed = document.documentLayout().blockBoundingRect(document.lastBlock()).bottom()
        for part in range(int((needed - 1) // height) + 1):
            columns.append([(document, part, 0)])
            filled.append(min(needed - part * height, height) + gap)

    painter = QPainter()
    if not painter.begin(paper):
        raise Refusal("The printer did not take the pages.")
    for at, column in enumerate(columns):
        page, across = divmod(at, pages.columns)
        if not across:
            if page:
                paper.newPage()
            painter.setFont(font)
            painter.setPen(Qt.GlobalColor.darkGray)
            foot = QRectF(0, height, paper.width(), gap)
            painter.drawText(foot, Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignLeft, FOOTER)
            painter.drawText(foot, Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignRight, str(page + 1))
        for document, part, down in column:
            context = QAbstractTextDocumentLayout.PaintContext()
            context.palette = QPalette(Qt.GlobalColor.white)  # black ink, whatever the window's theme
            context.clip = QRectF(0, part * height, width, height)
            painter.save()
            painter.translate(across * (width + gap), down - part * height)
            painter.setClipRect(context.clip)
            document.documentLayout().draw(painter, context)
            painter.restore()
    painter.end()


if __name__ == "__main__":
    application = QGuiApplication(["gmscreen", "-platform", "offscreen"])
    sys.stdout.buffer.write(pdf(msgspec.json.decode(sys.stdin.buffer.read(), type=Printout)))
