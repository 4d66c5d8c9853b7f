"""The catalogues hold every text of the source. If not, run `python tools/translations.py`."""

import ast
import re
from functools import cache

import pytest

from powergrid.wording.language import CATALOGUES, LANGUAGES, find_catalogues
from tools import translations

TRANSLATED = sorted(set(LANGUAGES) - {"en"})
template = cache(translations.template)


def keys(catalogue):
    return {(m.context, *translations.forms(m.id)) for m in catalogue if m.id}


def test_each_language_goes_by_its_own_name():
    assert LANGUAGES.items() >= {"en": "English", "de": "Deutsch", "nl": "Nederlands"}.items()


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_catalogue_is_complete_sound_and_compiled(code):
    path = translations.po_file(code)
    catalogue = translations.read(path)
    assert keys(catalogue) == keys(template())
    assert not catalogue.obsolete
    assert {m.id: translations.fault(m) for m in catalogue if m.id and translations.fault(m)} == {}
    assert path.with_suffix(".mo").read_bytes() == translations.compiled(catalogue)


def is_fault_made_of_pieces(call):
    name = getattr(call.func, "attr", None) or getattr(call.func, "id", "")
    pieced = any(isinstance(text, ast.JoinedStr | ast.BinOp) for text in call.args[:1])
    return pieced and name in translations.FAULTS


def test_every_text_is_a_literal_that_can_be_extracted():
    hidden = []
    for path in translations.SOURCE.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") in translations.KEYWORDS:
                texts = call.args[: translations.KEYWORDS[call.func.id][-1]]
                if not all(isinstance(text, ast.Constant) for text in texts):
                    hidden.append(f"{path}:{call.lineno}")
            elif isinstance(call, ast.Call) and is_fault_made_of_pieces(call):
                hidden.append(f"{path}:{call.lineno}")
    assert hidden == []


@pytest.mark.parametrize("code", TRANSLATED)
def test_the_coach_quotes_buttons_as_they_are_labelled(code):
    say = CATALOGUES[code].gettext
    texts = [m.id for m in template() if not m.pluralizable]
    quotes = [(label, text) for text in texts for label in re.findall("“(.+?)”", text)]
    buttons = [(label, text) for label, text in quotes if label in texts]
    assert buttons
    assert [text for label, text in buttons if say(label) not in say(text)] == []


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("de", ["Kraftwerke", "Stufe {n}", "Bürokratie", "{n} Stadt", "{n} Städte"]),
        ("nl", ["Centrales", "Stap {n}", "Bureaucratie", "{n} stad", "{n} steden"]),
    ],
)
def test_the_editions_own_terms_and_plurals_are_used(code, words):
    terms = map(CATALOGUES[code].gettext, ["Plants", "Step {n}", "Bureaucracy"])
    counts = (CATALOGUES[code].ngettext("{n} city", "{n} cities", n) for n in (1, 0))
    assert [*terms, *counts] == words


def test_a_new_language_needs_no_code_and_its_faults_show_in_english(tmp_path):
    assert len(translations.update("fr", template(), tmp_path)) == len(template())
    path = translations.po_file("fr", tmp_path)
    text = path.read_text("utf-8")
    for english, french in ("English", "Français"), ("Round {n}", "Tour {x}"), ("Step {n}", "{n"):
        text = text.replace(f'"{english}"\nmsgstr ""', f'"{english}"\nmsgstr "{french}"')
    path.write_text(text, "utf-8")
    left = translations.update("fr", template(), tmp_path)
    assert {"the blanks differ: 'Round {n}'", "a brace is not closed: 'Step {n}'"} < set(left)
    french = find_catalogues(tmp_path)["fr"]
    assert french.pgettext("this language", "English") == "Français"
    assert french.gettext("Round {n}") == "Round {n}"


@pytest.mark.parametrize("data", [b"", b"not a catalogue"])
def test_a_damaged_catalogue_is_left_out(tmp_path, data):
    path = translations.po_file("fr", tmp_path).with_suffix(".mo")
    path.parent.mkdir(parents=True)
    path.write_bytes(data)
    assert list(find_catalogues(tmp_path)) == ["en"]
