"""Why a file cannot be used, in words."""

from powergrid.history.deals import IllegalRegions
from powergrid.history.record import IllegalMove
from powergrid.message import BadInput
from powergrid.wording.language import say
from powergrid.wording.refusals import explain


def explain_fault(fault: BadInput) -> str:
    """Any bad input, a line for each cause, with the rule that a record breaks."""
    text = "\n".join(map(say, fault.messages))
    if isinstance(fault, IllegalMove | IllegalRegions) and fault.refusal is not None:
        return f"{text} {explain(fault.refusal)}"
    return text
