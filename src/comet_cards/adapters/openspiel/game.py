"""The game `python_comet`: one round, whose returns are the zero-sum margins."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import pyspiel

from comet_cards.adapters.checks import move_of
from comet_cards.adapters.encoding import ACTIONS, MOVES
from comet_cards.adapters.openspiel.observer import Observer
from comet_cards.adapters.openspiel.small_pack import checked_pack, count_deals
from comet_cards.adapters.openspiel.stages import CHANCE, TERMINAL, Dealing, Playing, Replaying, outcomes_of
from comet_cards.adapters.rewards import margin_bounds, reward_of
from comet_cards.adapters.text import cards_line, open_table
from comet_cards.game import PACK, Deal, Passed, Played, Round, Rules, View, write_cards
from comet_cards.game.numbers import checked_count, checked_seed
from comet_cards.game.rules import CHOICES, MAX_PLAYERS, MIN_PLAYERS
from comet_cards.game.view import checked_view


def _parameters(rules: Rules) -> dict[str, Any]:
    return {name: getattr(rules, name) for name in CHOICES}


_TYPE = pyspiel.GameType(
    short_name="python_comet",
    long_name="Comet",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=MAX_PLAYERS,
    min_num_players=MIN_PLAYERS,
    provides_information_state_string=True,
    provides_information_state_tensor=True,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_parameters(Rules()) | {"cards": ""},
)


class CometGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, Any] | None = None) -> None:
        given = dict(params or {})
        cards, rules = given.pop("cards", ""), Rules(rounds=1, **given)
        pack = checked_pack(cards, rules) if cards else ()
        least, most = margin_bounds(rules, pack or PACK)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(MOVES),
            max_chance_outcomes=max(rules.players, count_deals(pack, rules)) if pack else len(PACK),
            num_players=rules.players,
            min_utility=least,
            max_utility=most,
            utility_sum=0.0,
            max_game_length=len(PACK) * rules.players,  # Somebody lays a card before the turn has gone right round.
        )
        parameters = _parameters(rules) | ({"cards": write_cards(pack)} if pack else {})
        super().__init__(_TYPE, info, parameters)
        self.rules, self.small_pack, self._parameters = rules, pack, parameters

    def __reduce__(self) -> tuple[Any, ...]:
        """Unpickling imports this module, and so registers the game in a process that has not met it."""
        return CometGame, (self._parameters,)

    def new_initial_state(self) -> CometState:
        return CometState(self)

    def max_chance_nodes_in_history(self) -> int:
        return (1 if self.small_pack else len(PACK)) + (self.rules.first_lead == "cut")

    def make_py_observer(self, iig_obs_type: Any = None, params: object = None) -> Observer:
        if isinstance(iig_obs_type, dict):  # OpenSpiel passes the parameters alone when it names no type.
            iig_obs_type, params = None, iig_obs_type
        return Observer(iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False), params)


class CometState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: CometGame) -> None:
        super().__init__(game)
        starter = None if game.rules.first_lead == "cut" else 0
        self._stage: Dealing | Playing | Replaying = Dealing(game.rules, game.small_pack, starter)

    @property
    def round(self) -> Round | None:
        """The referee's round, or None until the deal is over."""
        return self._stage.round if isinstance(self._stage, Playing) else None

    def view(self, player: int) -> View | None:
        """What a seat may know, as Comet's own bots take it, or None until the deal is over."""
        return self.round.view(player) if self.round else None

    def current_player(self) -> int:
        return self._stage.player

    def is_terminal(self) -> bool:
        return self._stage.player == TERMINAL

    def is_chance_node(self) -> bool:
        return self._stage.player == CHANCE

    def legal_actions(self, player: int | None = None) -> list[int]:
        """OpenSpiel's own would call back into Python four times."""
        stage = self._stage
        return stage.actions() if player is None or player == stage.player else []

    def _legal_actions(self, player: int) -> list[int]:
        return self._stage.actions()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        actions = self.legal_actions(CHANCE)
        return [(action, 1 / len(actions)) for action in actions]

    def _apply_action(self, action: int) -> None:
        self._stage = self._stage.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player != CHANCE:
            return str(move_of(action))
        game = self.get_game()
        dealing = self._stage if isinstance(self._stage, Dealing) else Dealing(game.rules, game.small_pack, 0)
        return dealing.describe(action)

    def returns(self) -> list[float]:
        round_ = self.round
        return [reward_of(round_, seat, "margin") if round_ else 0.0 for seat in range(self.num_players())]

    def resample_from_infostate(self, player: int, probability_sampler: Callable[[], float]) -> CometState:
        """A state that `player` cannot tell from this one. All its randomness comes from the sampler."""
        if view := self.view(player):
            return next(_states(self.get_game(), view, 1, int(probability_sampler() * 2**53)))
        state = CometState(self.get_game())
        for _ in self.history():
            actions = state.legal_actions()
            state.apply_action(actions[int(probability_sampler() * len(actions)) % len(actions)])
        return state

    def __str__(self) -> str:
        stage = self._stage
        if isinstance(stage, Dealing):
            dealt = cards_line("Dealt", (PACK[place] for place in stage.places))
            return "Cutting" if stage.starter is None else f"Seat {stage.starter} starts\n{dealt}"
        return open_table(stage.round, stage.round.view(None)) if isinstance(stage, Playing) else ""


def sample_states(view: View, count: int, seed: int) -> Iterator[CometState]:
    """States that a view's seat cannot tell from the real one, drawn independently, for OpenSpiel's bots to search."""
    cut = {"first_lead": "cut"} if checked_view(view).starter else {}
    return _states(CometGame(_parameters(view.rules) | cut), view, checked_count(count), checked_seed(seed))


def _states(game: CometGame, view: View, count: int, seed: int) -> Iterator[CometState]:
    from comet_cards.engine.search.deals import sample_deals

    moves = [(event.seat, ACTIONS[event.move]) for event in view.history if isinstance(event, Played | Passed)]
    for deal in sample_deals(view, count, seed):
        state = CometState(game)
        state._stage = replaying = Replaying()
        for outcome in outcomes_of(deal, game.rules, game.small_pack):
            state.apply_action(outcome)
        for seat, action in moves:
            replaying.player = seat
            state.apply_action(action)
        state._stage = Playing(_round_from(deal, view, game.rules))
        yield state


def _round_from(deal: Deal, view: View, rules: Rules) -> Round:
    """Where the view's history leads from a deal that fits it."""
    hands = [set(hand) for hand in deal.hands]
    passers = (event.seat for event in view.history if isinstance(event, Passed))
    for card, seat in zip(deal.stock, passers, strict=False):
        hands[seat].add(card)
    return Round(
        rules=rules,
        dealt=deal,
        hands=tuple(tuple(sorted(hand.difference(view.gone))) for hand in hands),
        stock=deal.stock[len(deal.stock) - view.stock_size :],
        tops=view.tops,
        turn=view.turn,
        lead_pile=view.lead_pile,
        history=view.history,
    )


pyspiel.register_game(_TYPE, CometGame)
