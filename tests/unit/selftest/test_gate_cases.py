from datetime import date
from pathlib import Path

import erp_wall
from erp_wall.core.data_files import read_entry_file
from erp_wall.selftest.gate.cases import CLEAN, ERRORS, CaseGenerator, Scenario

SCENARIO_FILE = Path(erp_wall.__file__).parent / "data" / "gate_scenarios" / "month_end.yaml"


def test_generator_builds_cases_of_every_error_kind():
    generator = CaseGenerator(read_entry_file(SCENARIO_FILE, Scenario), date(2027, 1, 1), seed=1)
    cases = {case.kind: case for case in generator.generate_cases(controls=1, per_kind=1)}
    assert cases.keys() == {CLEAN, *ERRORS}
    assert cases["booked twice"].actual.variant == "twice"
    assert cases["wrong amount, no evidence"].proposed.variant == "uncited"
