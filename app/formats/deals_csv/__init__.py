"""Reads deals from a CSV or .xlsx file, as CRMs export it and spreadsheets save it."""

from app.formats.deals_csv.rows import read_deals

__all__ = ["read_deals"]
