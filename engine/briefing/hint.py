"""The bot's advice in words: the move, and why, in one to three sentences."""

from engine.bots import Advice, Factor, Reason
from engine.briefing.consequences import WITH_LOSSES, consequences
from engine.briefing.outlook import Outlook
from engine.briefing.sections import Offer
from engine.briefing.spoken import spoken, with_corners_of
from engine.briefing.wording import joined
from engine.decisions.wording import listed
from engine.moves import Pass, Save
from engine.narration.phrases import counted
from engine.state import State

_FACTORS = {
    Factor.POINTS: "points scored",
    Factor.FINAL_SCORING: "ranks on tiles",
    Factor.DOMINANCE: "dominance",
    Factor.SURVIVAL: "Survival",
    Factor.DOMINATION: "this turn's Domination",
    Factor.SPECIES: "well-fed species",
    Factor.FOOD: "food",
    Factor.PAWNS: "the use of pawns",
    Factor.ENDING: "ending the game this turn",
}
_MOST_GAINS = 2


def hinted(state: State, advice: Advice) -> Offer:
    why = joined(_purpose(state, advice), _gains(advice), _cost(advice.reasons))
    return Offer(spoken(advice.move, state), why)


def _purpose(state: State, advice: Advice) -> str:
    if advice.intent and not isinstance(advice.intent, Pass):
        deed = with_corners_of(state.tiles, str(advice.intent))
        return f"If the turn goes as the bot expects, this pawn would then do: {deed}."
    if isinstance(advice.move, Save):
        return f"One species on {advice.move.tile} outlives this Extinction."
    outlook = Outlook(state)
    return consequences(outlook.after(advice.move), WITH_LOSSES, only=outlook.you)


def _gains(advice: Advice) -> str:
    total = round(sum(reason.gain for reason in advice.reasons))
    best = [_FACTORS[reason.factor] for reason in advice.reasons if reason.gain > 0][:_MOST_GAINS]
    if total < 1:
        return "No move that the bot tried gains much, and none looked better than this."
    lead = f"about {counted(total, 'point')}"
    return f"The bot reckons that it gains {lead} on your rivals, mostly in {listed(best)}."


def _cost(reasons: tuple[Reason, ...]) -> str:
    if reasons and (cost := round(-reasons[-1].gain)) >= 1:
        return f"That allows for losing about {cost} in {_FACTORS[reasons[-1].factor]}."
    return ""
