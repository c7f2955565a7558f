import sys

import pytest

from comet_cards import CometError
from comet_cards.extras import require


def test_an_installed_extra_is_imported():
    assert require("json", extra="plots", purpose="A chart") is sys.modules["json"]


@pytest.mark.parametrize("kind", [ImportError, CometError])
def test_a_missing_extra_gives_the_line_that_installs_it(kind):
    with pytest.raises(kind, match=r"A chart needs the 'plots' extra; .*pip install .*\[plots\]") as caught:
        require("no_such_library", extra="plots", purpose="A chart")
    assert sys.executable in str(caught.value)
