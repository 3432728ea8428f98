import json
from pathlib import Path

from tests.fakes.model import failure
from tests.process import labmates

QUESTIONS = """
questions: [Does tutoring work?]
papers:
  - |
    # Pilot
    ## Design
    Twelve students volunteered.
    ## Results
    They scored higher.
"""


async def test_eval_measures_the_panel_beside_a_group_chat_and_stores_nothing(model):
    Path("questions.yaml").write_text(QUESTIONS)
    texts = {"skeptic": "Volunteers differ [S1][S9].", "statistician": "Twelve is few [S2]."}
    model.on("Answer", lambda a: {"text": texts.get(a.persona, "Randomise."), "citations": []})
    model.on("Remark", lambda asked: {"text": "Looks fine [S1]."} if asked.is_repair else "{}")
    model.on("Stance", lambda asked: {"challenges": "fine" not in asked.prompt})
    run = await labmates("eval", "--questions", "questions.yaml", "--json")

    panel, chat = (json.loads(run.out)[arm] for arm in ("panel", "group chat"))
    assert (panel["share_that_challenge"], chat["share_that_challenge"]) == (1, 0)
    assert panel["mean_pairwise_cosine"] < 0.7 < 0.99 < chat["mean_pairwise_cosine"]
    assert (panel["distinct_passages_cited"], chat["distinct_passages_cited"]) == (2, 1)
    assert (panel["citations_removed"], chat["citations_removed"]) == (1, 0)
    assert (panel["repairs"], chat["repairs"]) == (0, 3)
    assert (panel["tokens"], chat["tokens"]) == (360, 720)
    assert not Path("home").exists()


async def test_eval_stops_at_once_if_the_model_does_not_work(model):
    model.on("Answer", lambda _: failure(401))
    run = await labmates("eval")
    assert (run.status, run.out, len(model.requests)) == (1, "", 3)
    assert "key" in run.err.splitlines()[-1]
