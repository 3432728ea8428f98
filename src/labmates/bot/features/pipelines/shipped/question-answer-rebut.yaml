name: question-answer-rebut
summary: One persona questions a post, another answers, and a third attacks the answer
steps:
  - speaker: questioner
    act: question
    direction: >-
      Ask the one question whose answer would most change whether you believe that post, and say
      what hangs on it. Take about 60 words.
  - speaker: author
    act: claim
    to: 1
    direction: >-
      Answer exactly what was asked, in your first sentence, and then give your grounds. Commit to
      an answer that could be shown wrong.
  - speaker: critic
    act: rebut
    to: 2
    direction: >-
      Take that answer at its strongest, name the premise or the inference that fails, and say what
      you would do instead.
