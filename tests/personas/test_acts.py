from hypothesis import given
from hypothesis import strategies as st

from labmates.personas.acts import Status, statuses
from labmates.storage.discussion import Move
from labmates.storage.tables.discussion import Act


@st.composite
def issues(draw):
    """Any tree of acts, legal or not: people's acts are held to no rules."""
    acts = st.sampled_from([*Act, Act.REBUT, Act.REBUT, Act.CONCEDE, None])
    return [
        Move(
            number,
            draw(st.integers(max(number - 3, 0), number - 1)) or None,
            draw(acts),
            draw(st.sampled_from(["skeptic", "ethicist", 1])),
        )
        for number in range(1, draw(st.integers(1, 14)) + 1)
    ]


def by_definition(post, posts):
    """The manual's words, by looking at every pair of posts."""

    def replies(parent, *acts):
        return [other for other in posts if other.parent_id == parent.id and other.act in acts]

    rebuttals = replies(post, Act.REBUT)
    if any(other.speaker == post.speaker for other in replies(post, Act.WITHDRAW)):
        return Status.WITHDRAWN
    if any(c.speaker == post.speaker for r in rebuttals for c in replies(r, Act.CONCEDE)):
        return Status.WITHDRAWN
    if any(by_definition(rebuttal, posts) is Status.STANDING for rebuttal in rebuttals):
        return Status.CONTESTED
    quick = [other for other in replies(post, None) if other.speaker != 1]
    answered = any(a.speaker != post.speaker for a in replies(post, Act.CLAIM, Act.SUPPORT) + quick)
    return Status.OPEN if post.act is Act.QUESTION and not answered else Status.STANDING


@given(issues(), st.randoms())
def test_statuses_agree_with_a_brute_force_check(posts, random):
    shuffled = random.sample(posts, len(posts))
    assert statuses(shuffled) == {post.id: by_definition(post, posts) for post in posts}
