"""Extracts values from run_metric results."""


def get_cells(result, *columns):
    """Map each row's value in the first of `columns` to its value, or tuple of values, in the others."""
    rows = [[row[result["columns"].index(name)] for name in columns] for row in result["rows"]]
    return {row[0]: row[1] if len(row) == 2 else tuple(row[1:]) for row in rows}


def get_provisional_reasons(result):
    return " ".join(entry["reason"] for entry in result["how"].get("provisional", ()))
