"""Tiled files in, boards and their geometry out."""

from powergrid.maps.inspection import inspect_map
from powergrid.maps.report import Finding, Report

__all__ = ["Finding", "Report", "inspect_map"]
