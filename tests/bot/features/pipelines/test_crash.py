import json

from tests.process import labmates, start
from tests.waiting import until


async def test_a_pipeline_goes_on_after_kill_9(model):
    model.on("Answer", lambda _: model.hold() if len(model.asked()) == 1 else None)
    process = await start("chat", "--json")
    process.stdin.write(b"/run question-answer-rebut is n=12 enough?\n")
    await until(lambda: len(model.asked()) == 2, seconds=120)
    process.kill()
    await process.communicate()
    model.release()

    resumed = await labmates("chat", "--json")
    assert [post["act"] for post in resumed.lines("post")] == ["CLAIM", "REBUT"]
    posts = json.loads((await labmates("export")).out)["posts"]
    assert [post["act"] for post in posts] == ["ISSUE", "QUESTION", "CLAIM", "REBUT"]
