"""Deals from a CSV file, as CRMs export it and spreadsheets save it."""

from app.importers.deals_csv.rows import EXTENSIONS, read_deals

__all__ = ["EXTENSIONS", "read_deals"]
