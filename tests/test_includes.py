"""The check that `make lint` makes of the harness's includes can fail."""

import pytest

from support import ROOT, run, write_files


@pytest.mark.parametrize("files, cause", [
    ({"model/a.c": '#include "model/b.h"', "model/b.c": '#include "model/a.h"'}, "loop"),
    ({"analysis/a.c": '#include "measure/b.h"'}, "may not include"),
    ({"cli/a.c": '#include "platform/worker/run.h"'}, "may not include"),
    ({"gate/a.c": "#include <jansson.h>"}, "may not include"),
])
def test_a_cycle_or_a_forbidden_include_fails(tmp_path, files, cause):
    assert cause in run(ROOT / "tests/check-includes.sh", write_files(tmp_path, files), code=1).stderr
