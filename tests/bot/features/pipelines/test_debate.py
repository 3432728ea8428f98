from hypothesis import given
from hypothesis import strategies as st

from labmates.bot.features.pipelines.debate import Debate
from labmates.bot.features.pipelines.floor import Floor
from labmates.personas.acts import is_legal
from labmates.storage.tables.discussion import Act, Post
from labmates.storage.tables.pipelines import RunTurn

HANDLES = ["skeptic", "ethicist", "economist", "historian"]


def added(posts, author, act, parent, person_id=None):
    post = Post(id=len(posts) + 1, author=author, act=act, parent_id=parent, person_id=person_id)
    posts[post.id] = post
    return post


@given(st.data(), st.lists(st.sampled_from(HANDLES), min_size=2, unique=True), st.integers(1, 24))
def test_whatever_is_chosen_a_debate_keeps_its_rules_and_ends(data, debaters, length):
    debate, posts, turns, joined = Debate(debaters=debaters, turns=length), {}, [], []
    subject = last = added(posts, "Ana", Act.ISSUE, None, person_id=1)
    while cue := debate.cue(Floor(subject, dict(posts), turns, joined)):
        assert len(turns) < length
        moves = [(act, parent) for act, parents in cue.moves.items() for parent in parents]
        assert moves
        assert all(is_legal(act, cue.speaker, posts[parent], posts) for act, parent in moves)
        if last.act in {Act.REBUT, Act.QUESTION} and not posts[last.parent_id].human:
            assert (cue.speaker, cue.target) == (posts[last.parent_id].author, last)
            answers = {Act.REBUT, Act.CONCEDE} if last.act is Act.REBUT else {Act.CLAIM}
            assert set(cue.moves) == {*answers, Act.WITHDRAW}

        last = added(posts, cue.speaker, *data.draw(st.sampled_from(moves)))
        turns.append(RunTurn(cue=cue.kind, post_id=last.id, repeats=data.draw(st.booleans())))
        joins = data.draw(st.integers(0, 5)) == 5
        joined = [added(posts, "Ana", None, last.id, person_id=1)] if joins else []
    assert len(turns) == length or (turns[-1].repeats and turns[-2].repeats)
