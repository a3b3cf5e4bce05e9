"""A deal's fields in its playbook's layout."""

from collections.abc import Sequence

from domain.playbooks.fields import Layout
from resolvers.core.base import doc, object_type
from resolvers.deals.values import DealField


@object_type
class DealOverviewSection:
    """A titled group of a deal's fields."""

    title: str = doc("For display.")
    fields: list[DealField] = doc("In the layout's order.")


@object_type
class DealOverview:
    """A deal's fields, arranged as its playbook's overview layout says."""

    top_row: list[DealField | None] = doc("Up to five slots. An empty one is null.")
    sections: list[DealOverviewSection] = doc("In order.")
    other_fields: list[DealField] = doc("Those that the layout leaves out, in display order.")

    @staticmethod
    def of(layout: Layout, fields: Sequence[DealField]) -> "DealOverview":
        by_key = {field.key: field for field in fields}
        placed = {*layout.top_row, *(key for section in layout.sections for key in section.fields)}
        return DealOverview(
            top_row=[by_key.get(key or "") for key in layout.top_row],
            sections=[
                DealOverviewSection(title=s.title, fields=[by_key[key] for key in s.fields if key in by_key])
                for s in layout.sections
            ],
            other_fields=[field for field in fields if field.key not in placed],
        )
