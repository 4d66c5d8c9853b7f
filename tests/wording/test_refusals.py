"""Every refusal can be put into words."""

import pytest
from msgspec import Struct
from msgspec.structs import fields

from powergrid.rules import Fuel, Fuels, Kind
from powergrid.rules import refusals as no
from powergrid.wording.language import LANGUAGES, use_language
from powergrid.wording.refusals import explain

SAMPLES = {str: "Ulm", Fuel: Fuel.OIL, Kind: Kind.ECO, tuple[Fuels, ...]: (Fuels(coal=5),)}


def every_refusal():
    for kind in vars(no).values():
        is_refusal = isinstance(kind, type) and issubclass(kind, Struct)
        if is_refusal and not kind.__subclasses__():
            yield kind(*(SAMPLES.get(field.type, 5) for field in fields(kind)))


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_has_a_sentence_of_its_own(language):
    use_language(language)
    sentences = [explain(refusal) for refusal in every_refusal()]
    assert len(set(sentences)) == len(sentences) >= 40


@pytest.mark.parametrize(
    ("refusal", "sentence"),
    [
        (no.SoldOut(Fuel.OIL, 2), "The market has only 2 oil."),
        (no.SoldOut(Fuel.OIL, 0), "There is no oil left to buy."),
        (no.TooManyCities(1), "A network ends at 1 city."),
        (no.TooFewCities(14, 17), "These regions have too few cities: 14 of 17."),
    ],
)
def test_its_figures_stand_in_their_places(refusal, sentence):
    assert explain(refusal) == sentence
