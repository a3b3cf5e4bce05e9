"""All that a Word file shows is read."""

from io import BytesIO

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from tests.formats.reading import event, read, said


def test_tracked_changes_and_a_templates_boxes():
    document, file = docx.Document(), BytesIO()
    for content in (
        "<w:p {}><w:r><w:t>Signing:</w:t></w:r><w:del><w:r><w:delText>May</w:delText></w:r></w:del>"
        "<w:ins><w:r><w:t>June</w:t></w:r></w:ins></w:p>",
        "<w:sdt {}><w:sdtPr/><w:sdtContent><w:p><w:r><w:t>No budget.</w:t></w:r></w:p></w:sdtContent></w:sdt>",
    ):
        document.element.body.append(parse_xml(content.format(nsdecls("w"))))
    document.save(file)
    (note,) = read("visit.docx", file.getvalue())
    assert said(note.event) == [("Unknown", "Signing:June\n\nNo budget.")]
    assert note.former_ids == (event("visit.txt", "Signing:").external_id,)
