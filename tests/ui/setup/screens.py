from powergrid.notation.rules import write_house_rules
from tests.ui.driver import Driver


def set_up(*clicks, **settings):
    ui = Driver(**settings)
    ui.click("new")
    ui.wait()
    ui.click(*clicks)
    return ui


def fill(ui, field, text):
    ui.click(field)
    ui.write(text)


def house(ui):
    """The house rules of the screen on show."""
    return write_house_rules(ui.scene.form.house)
