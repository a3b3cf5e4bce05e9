"""Takes the text out of a Word file."""

from io import BytesIO
from zipfile import BadZipFile, ZipFile

from app.formats.reading import MOST_BYTES
from domain.common.errors import Invalid
from domain.common.text import check_size


def word_text(data: bytes) -> str:
    import docx
    from docx.table import Table

    try:
        with ZipFile(BytesIO(data)) as archive:
            check_size(sum(item.file_size for item in archive.infolist()), MOST_BYTES, "The unpacked file")
        document = docx.Document(BytesIO(data))
    except (BadZipFile, KeyError, ValueError) as error:
        raise Invalid(
            "This is not a Word .docx file, or it is damaged or protected by a password. "
            "Save it again as .docx, without a password."
        ) from error
    blocks = []
    for block in document.iter_inner_content():
        if isinstance(block, Table):
            blocks += ["\t".join(cell.text for cell in row.cells) for row in block.rows]
        else:
            blocks.append(block.text)
    return "\n\n".join(blocks)
