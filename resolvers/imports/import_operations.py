"""Importing a file."""

import base64
from datetime import datetime
from io import BytesIO

import strawberry

from domain.common import text
from domain.common.errors import Invalid
from domain.imports.deal_rows import DateOrder, DealOptions, DecimalMark
from domain.imports.imports import ImportReport
from domain.services.imports.imports import ImportFile, ImportOptions, import_files
from resolvers.core.base import Payload, doc, input_type, mutation, object_type, optional
from resolvers.core.context import Info


@input_type
class RenamingInput:
    """What a name in a file stands for."""

    theirs: str = doc("As the file has it.")
    ours: str = doc("What it means here.")


@input_type
class ImportFileInput:
    """With dealId, events go to that deal. Without it they are matched by their participants."""

    filename: str = doc("Its extension says what it holds, and a date in it dates a call.")
    content_base64: str = doc("The file's bytes.")
    deal_id: strawberry.ID | None = optional("The deal for all of its events.")
    dry_run: bool = doc("Only report what would happen.", default=False)
    at: datetime | None = optional("The date of a call, note or mail that has none of its own.")
    playbook_id: strawberry.ID | None = optional("CSV: for new deals. By default, the workspace's.")
    columns: list[RenamingInput] | None = optional("CSV: headers, each with the field or role that it fills.")
    stages: list[RenamingInput] | None = optional("CSV: the file's stages, each with the playbook's.")
    add_stages: bool = doc("CSV: add unknown stages to the playbook.", default=False)
    date_order: DateOrder | None = optional("CSV: for dates that read two ways.")
    decimal_mark: DecimalMark | None = optional("CSV: for numbers that read two ways.")
    restore: list[str] | None = optional(
        "CSV: the ids or names of rows whose deleted deals are to come back."
    )

    def options(self) -> ImportOptions:
        deals = DealOptions(
            columns={one.theirs: one.ours for one in self.columns or ()},
            date_order=self.date_order,
            decimal_mark=self.decimal_mark,
            stages={one.theirs: one.ours for one in self.stages or ()},
            add_stages=self.add_stages,
            playbook_id=self.playbook_id,
            restore=self.restore or (),
        )
        return ImportOptions(self.deal_id, self.dry_run, self.at, deals)

    def content(self, most_bytes: int) -> bytes:
        try:
            content = base64.b64decode(self.content_base64.replace("\n", "").replace("\r", ""), validate=True)
        except ValueError:
            raise Invalid("This is not base64.", "content_base64") from None
        text.check_size(len(content), most_bytes, "The file", "content_base64")
        return content


@object_type
class ImportProblem:
    """Something in a file that did not go in as it stood. The rest of the file did."""

    location: str = doc("Such as a row or message number.")
    message: str = doc("The cause, for a person to read.")


@object_type
class ImportSkip:
    """What was left out on purpose, for one reason."""

    reason: str = doc("Such as `internal mail` or `bulk mail`.")
    count: int = doc("How many.")


@object_type
class ImportFilePayload(Payload):
    """What an import did or, in a dry run, would do. It counts deals and events alike."""

    created: int = doc("New deals, and events put on a deal.", default=0)
    updated: int = doc("Changed deals and meetings.", default=0)
    unchanged: int = doc("Those that were there already.", default=0)
    waiting: int = doc("Events put in the inbox.", default=0)
    skipped: list[ImportSkip] = doc("By reason, the most frequent first.", default_factory=list)
    runs: int = doc("How many deals get a run.", default=0)
    problems: list[ImportProblem] = doc("The first 1,000.", default_factory=list)
    problem_count: int = doc("How many there are in all.", default=0)
    ignored_columns: list[str] = doc(
        "A CSV's columns that hold something and fill nothing.", default_factory=list
    )

    @staticmethod
    def of(report: ImportReport) -> "ImportFilePayload":
        return ImportFilePayload(
            created=report.created,
            updated=report.updated,
            unchanged=report.unchanged,
            waiting=report.waiting,
            skipped=[
                ImportSkip(reason=reason, count=count) for reason, count in report.skipped.most_common()
            ],
            runs=report.runs,
            problems=[ImportProblem(location=p.location, message=p.message) for p in report.problems],
            problem_count=report.problem_count,
            ignored_columns=report.ignored_columns,
        )


@strawberry.type
class Mutation:
    @mutation
    async def import_file(self, info: Info, input: ImportFileInput) -> ImportFilePayload:
        """Imports mail, a call, a note, a calendar or a CSV file of deals. Importing it again changes
        nothing. For ADMIN, INTEGRATION and, on their own deals, MEMBER."""
        name = text.required(input.filename, "The file's name", "filename")
        content = input.content(info.context.backend.ports.limits.file_bytes)
        source = ImportFile(name, lambda: BytesIO(content))
        return ImportFilePayload.of(await info.context.call(import_files, [source], input.options()))
