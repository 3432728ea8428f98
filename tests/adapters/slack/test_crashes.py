"""A real `labmates serve` that is killed in the middle of a reply."""

from tests.process import serving
from tests.waiting import until


def reactions(message):
    return [reaction["name"] for reaction in message.get("reactions", ())]


async def test_kills_before_during_and_after_a_post_lose_and_double_nothing(fake, model, ana):
    """One kill catches four questions, each at another moment, as a start takes seconds."""
    moments = {
        "after the post": lambda: fake.fail("reactions.remove", "hang"),
        "the post has landed": lambda: fake.fail("chat.postMessage", "hang", after=True),
        "the post is on its way": lambda: fake.fail("chat.postMessage", "hang"),
    }
    channels = [fake.channel(name) for name in (*moments, "the model is thinking", "it is down")]
    questions = []

    def ask():
        questions.append(ana.say(channels[len(questions)], "@statistician is n=12 enough?"))

    async with serving(**fake.environment) as bot:
        for spoil in moments.values():
            fault = spoil()
            ask()
            await until(fault.reached.is_set)
        model.hold()
        ask()
        await until(lambda: len(model.asked()) == 4 and reactions(questions[-1]))
        bot.process.kill()
    model.release()
    ask()

    def replies():
        return [c.replies(q["ts"]) for c, q in zip(channels, questions, strict=True)]

    async with serving(**fake.environment) as bot:
        await until(lambda: all(replies()) and not any(map(reactions, questions)))
        bot.process.terminate()
        assert await bot.process.wait() == 0
    assert "WARNING" not in bot.log
    assert [[reply["username"] for reply in thread] for thread in replies()] == [
        ["Statistician"]
    ] * 5
    assert all(reactions(thread[0]) == ["bulb"] for thread in replies()[1:])
    assert len(model.asked()) == 6  # Only the call that was cut short is made again.
