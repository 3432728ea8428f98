from dataclasses import replace
from itertools import product
from random import Random

import pytest

from labmates.bot.features.study.turns import (
    PEERS,
    TUTOR,
    Arrangement,
    Heard,
    Part,
    Stage,
    is_follow_up,
    moves,
)


def test_the_tutor_puts_his_follow_ups_to_a_peer_and_the_learner_in_turn():
    stage, asked = Stage(Arrangement.BOTH, peers_shown=True), []
    for _ in range(6):
        due = moves(stage, Heard.WRONG, Random(0))
        asked.append(due[0].asks.name if due[0].asks else "learner")
        assert [move.speaker for move in due[1:]] == [due[0].asks] * bool(due[0].asks)
        stage = replace(stage, follow_ups=stage.follow_ups + is_follow_up(due))
    assert asked == ["Alice", "learner", "Charlie", "learner", "Alice", "learner"]


def test_among_peers_either_may_go_first_and_the_other_objects():
    firsts = set()
    for seed in range(10):
        _, first, second = moves(Stage(Arrangement.PEERS), Heard.WRONG, Random(seed))
        assert (first.part, second.part) == (Part.SHOW_WORK, Part.OBJECT)
        assert {first.speaker, second.speaker} == set(PEERS)
        firsts.add(first.speaker)
    assert firsts == set(PEERS)


@pytest.mark.parametrize(
    ("arrangement", "answerers"),
    [("both", {TUTOR}), ("tutor", {TUTOR}), ("peers", set(PEERS)), ("alone", {None})],
)
def test_a_question_goes_to_the_tutor_or_without_him_to_a_peer(arrangement, answerers):
    stage = Stage(Arrangement(arrangement))
    due = [move for seed in range(10) for move in moves(stage, Heard.QUESTION, Random(seed))]
    assert {move.speaker for move in due} == answerers


@pytest.mark.parametrize(("arrangement", "heard"), list(product(Arrangement, Heard)))
def test_no_lesson_ends_while_someone_works_and_only_those_present_speak(arrangement, heard):
    present = {arrangement.lead, *PEERS * arrangement.has_peers}
    for shown, finished, others in product([False, True], repeat=3):
        stage = Stage(arrangement, shown, learner_finished=finished, others_working=others)
        due = moves(stage, heard, Random(0))
        assert {move.speaker for move in due} <= present
        if any(move.part is Part.WRAP_UP for move in due):
            assert not others
            assert finished or heard in {Heard.RIGHT, Heard.GIVES_UP}
