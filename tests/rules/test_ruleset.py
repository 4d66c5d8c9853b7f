import pickle

from powergrid.rules import NO_BOARD, rules_for


def test_rules_can_be_sent_to_another_process():
    rules = rules_for(NO_BOARD, 4, "recharged")
    assert pickle.loads(pickle.dumps(rules)) == rules
