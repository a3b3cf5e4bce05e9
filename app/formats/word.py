"""Takes the text out of a Word file."""

from io import BytesIO
from zipfile import BadZipFile, ZipFile

import docx
from docx.document import Document
from docx.oxml.ns import qn
from docx.table import Table
from lxml import etree

from app.formats.reading import MOST_BYTES
from domain.common.errors import Invalid
from domain.common.text import check_size

# The library passes over the text in these: tracked insertions and moves, a template's boxes, and fields.
_WRAPPERS = ("w:ins", "w:moveTo", "w:sdt", "w:sdtContent", "w:smartTag", "w:customXml", "w:fldSimple")


def word_texts(data: bytes) -> tuple[str, str]:
    """Gives the text with all tracked changes accepted, and the part of it that version 0.1 read."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            check_size(sum(item.file_size for item in archive.infolist()), MOST_BYTES, "The unpacked file")
        document = docx.Document(BytesIO(data))
    except (BadZipFile, KeyError, ValueError) as error:
        raise Invalid(
            "This is not a Word .docx file, or it is damaged or protected by a password. "
            "Save it again as .docx, without a password."
        ) from error
    former = _text(document)
    etree.strip_tags(document.element, *map(qn, _WRAPPERS))
    return _text(document), former


def _text(document: Document) -> str:
    blocks = []
    for block in document.iter_inner_content():
        if isinstance(block, Table):
            blocks += ["\t".join(cell.text for cell in row.cells) for row in block.rows]
        else:
            blocks.append(block.text)
    return "\n\n".join(blocks)
