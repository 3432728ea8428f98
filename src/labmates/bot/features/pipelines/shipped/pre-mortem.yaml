name: pre-mortem
summary: Three accounts of why the plan failed, and what to check now
steps:
  - speaker: critic
    act: claim
    to: 0
    direction: >-
      Imagine that a year has passed and the plan under discussion has failed. Say which of its
      assumptions proved false, and what the earliest sign was. Be specific to this plan.
  - speaker: colleague
    act: claim
    to: 0
    direction: >-
      Imagine that a year has passed and the plan has failed, for a reason that nobody has given:
      something in carrying it out, such as recruitment, measurement, data or time. Say what, and
      what the earliest sign was.
  - speaker: author
    act: claim
    to: 0
    direction: >-
      Imagine that the plan was carried out perfectly, and the result still convinced nobody or
      changed nothing. Say why. Give a reason that nobody has given.
  - speaker: colleague
    act: claim
    to: 0
    direction: >-
      Come back to today. Pick the failure that is most likely and most costly, name the cheapest
      check that would detect it this month, and say what result should make the group change course.
