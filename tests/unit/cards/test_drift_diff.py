from erp_wall.cards.domain.drift_diff import diff_snapshots

REVIEWED = {
    "doctype": {"Item": "in Stock", "Old": "in Stock"},
    "field": {"Item.code": "Data", "Item.size": "Int", "Old.note": "Text"},
    "method key": {"hold": "block(self)"},
}


def test_unchanged_site_has_no_drift():
    assert diff_snapshots(REVIEWED, REVIEWED) == []


def test_diff_reports_changes_without_fields_of_added_or_removed_doctypes():
    current = {
        "doctype": {"Item": "in Stock", "New": "in Stock"},
        "field": {"Item.code": "Link Code", "Item.colour": "Data", "New.note": "Text"},
        "method key": {"hold": "block(self, until)"},
    }
    assert [(finding.change, finding.name) for finding in diff_snapshots(REVIEWED, current)] == [
        *[("appeared", "New"), ("vanished", "Old")],
        *[("changed", "Item.code"), ("appeared", "Item.colour"), ("vanished", "Item.size")],
        ("changed", "hold"),
    ]
