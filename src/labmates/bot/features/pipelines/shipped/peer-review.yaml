name: peer-review
summary: A claim, two referees' objections, the author's responses, and a recommendation
steps:
  - speaker: author
    act: claim
    to: 0
    direction: >-
      Speak for the work under discussion as its author would to referees. State its central claim
      and the best evidence for it, and claim no more than that evidence shows.
  - speaker: reviewer
    act: rebut
    to: 1
    direction: >-
      As the first referee, ask whether the design and the analysis can bear the claim. Give your
      most serious objection, and the revision that would meet it.
  - speaker: critic
    act: rebut
    to: 1
    direction: >-
      As the second referee, suppose that the results are right. Give the best other explanation of
      them, or the reason that they matter less than is claimed. Don't repeat the first referee.
  - speaker: author
    act: rebut or concede
    to: 2
    direction: >-
      Respond to this referee. If the objection holds, concede, and say exactly what should change.
      If not, show where it fails. Invent no data.
  - speaker: author
    act: rebut or concede
    to: 3
    direction: >-
      Respond to this referee. If the objection holds, concede, and say exactly what should change.
      If not, show where it fails. Invent no data.
  - speaker: reviewer
    act: claim
    to: 0
    direction: >-
      Having read the responses, recommend accepting, minor revision, major revision or rejecting,
      in your first sentence. Then list at most three required changes, the most important first.
