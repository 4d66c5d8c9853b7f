"""Why a file cannot be used, in words."""

from powergrid.history.deals import IllegalRegions
from powergrid.history.record import IllegalMove
from powergrid.message import BadInput
from powergrid.wording.language import say
from powergrid.wording.refusals import explain, explain_regions


def explain_fault(fault: BadInput) -> str:
    """Any bad input, a line for each cause, with the rule that a record breaks."""
    text = "\n".join(map(say, fault.messages))
    if isinstance(fault, IllegalMove) and fault.refusal is not None:
        return f"{text} {explain(fault.refusal)}"
    if isinstance(fault, IllegalRegions):
        return f"{text} {explain_regions(fault.refusal)}"
    return text
