"""One seat against bots, as Gymnasium environments. Importing this registers them. It needs the `rl` extra."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, cast

from comet_cards.extras import require

require("gymnasium", extra="rl", purpose="The Gymnasium environment")

import gymnasium  # noqa: E402

from comet_cards.adapters.encoding import VERSION  # noqa: E402
from comet_cards.adapters.gymnasium.opponents import Opponent  # noqa: E402
from comet_cards.adapters.gymnasium.single import CometEnv  # noqa: E402
from comet_cards.adapters.rewards import Reward  # noqa: E402

if TYPE_CHECKING:
    from comet_cards.adapters.gymnasium.vector import CometVectorEnv

__all__ = ["env", "vector_env"]

_ID = f"Comet-v{VERSION}"

# With no wrapper round it, what `gymnasium.make` gives has `action_masks`.
gymnasium.register(
    _ID,
    entry_point=f"{__name__}.single:CometEnv",
    vector_entry_point=f"{__name__}.vector:CometVectorEnv",
    order_enforce=False,
    disable_env_checker=True,
)


def env(
    opponents: Opponent | Sequence[Opponent] = "medium",
    *,
    reward: Reward = "margin",
    scaled: bool = False,
    render_mode: str | None = None,
    **rules: Any,
) -> CometEnv:
    """Seat 0 at one table, under the referee and the house rules given as the fields of Rules."""
    made = gymnasium.make(_ID, opponents=opponents, reward=reward, scaled=scaled, render_mode=render_mode, **rules)
    return cast(CometEnv, made)


def vector_env(
    num_envs: int,
    opponents: str | Sequence[str] = "medium",
    *,
    reward: Reward = "margin",
    scaled: bool = False,
    autoreset_mode: gymnasium.vector.AutoresetMode | str = "SameStep",
    **rules: Any,
) -> "CometVectorEnv":
    """Seat 0 at many tables on the kernel, against `random`, `medium` or `network`."""
    made = gymnasium.make_vec(
        _ID, num_envs, opponents=opponents, reward=reward, scaled=scaled, autoreset_mode=autoreset_mode, **rules
    )
    return cast("CometVectorEnv", made)
