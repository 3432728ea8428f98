"""A real `labmates serve` that is killed in the middle of its replies."""

from tests.adapters.discord.conftest import Server
from tests.process import serving
from tests.waiting import until


async def test_kills_before_during_and_after_a_post_lose_and_double_nothing(fake, model):
    """One kill catches each question at another moment, as a start takes seconds."""
    server, questions = Server(fake), []
    moments = [
        ("DELETE */reactions/*", False),
        ("POST /webhooks/*", True),
        ("POST /webhooks/*", False),
        ("POST /channels/*/threads", True),
    ]

    async def ask():
        channel = server.guild.create_text_channel(f"lab-{len(questions)}")
        sent = await server.ada.send(channel, "@statistician is the zebrafish study big enough?")
        questions.append(server.backend.get_message(channel.id, sent.id))

    def answers():
        threads = (server.backend.messages.get(question.id, {}) for question in questions)
        return [[post.author_name for post in thread.values()] for thread in threads]

    async with serving(**fake.launch) as first:
        for request, lands in moments:
            fault = fake.hold(request, lands=lands)
            await ask()
            await until(fault.reached.is_set)
        model.hold()
        await ask()
        await until(lambda: len(model.asked()) == 4 and questions[-1].reactions)
        first.process.kill()
    model.release()
    await ask()

    async with serving(**fake.launch) as second:
        await until(lambda: all(answers()) and not any(q.reactions for q in questions))
        second.process.terminate()
        assert await second.process.wait() == 0
    assert answers() == [["Statistician"]] * 6
    assert len(model.asked()) == 7  # Only the call that was cut short is made again.
    for secret in "zebrafish", fake.token, "simcord_webhook", "WARNING", "ERROR":
        assert secret not in first.log + second.log
