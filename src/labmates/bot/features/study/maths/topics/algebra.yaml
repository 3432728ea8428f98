- topic: linear-equation
  title: A linear equation
  question: "Solve for x: {a}(x − {b}) = {c}x + {d}"
  parameters: [a = 5 to 9, c = 2 to 4, b = 2 to 9, root = 6 to 25, d = a * (root - b) - c * root]
  conditions: [d > 0, a - c > 1]
  steps:
    - "The bracket's number, multiplied out: product = a * b"
    - "The numbers, gathered on the right: constant = d + product"
    - "The x terms, gathered on the left: coefficient = a - c"
    - "So x: x = constant / coefficient"
  hints:
    - What does the left side become once you multiply out the bracket?
    - How can you get every x on the left, and every plain number on the right?
    - You have some number of x on the left. What undoes that multiplication?
  misconceptions:
    - name: multiplying only the first term in the bracket
      belief: The {a} is next to the x, so the left side is {a}x − {b}.
      correction: A number in front of a bracket multiplies everything inside it.
      steps:
        - "The numbers, gathered on the right: constant = d + b"
        - "The x terms, gathered on the left: coefficient = a - c"
        - "So x: x = constant / coefficient"
    - name: moving a term without changing its sign
      belief: To collect the x terms, I just bring the {c}x over and add it on.
      correction: A term leaves a side by being subtracted from both sides, so its sign changes.
      steps:
        - "The bracket's number, multiplied out: product = a * b"
        - "The numbers, gathered on the right: constant = d + product"
        - "The x terms, gathered on the left: coefficient = a + c"
        - "So x: x = constant / coefficient"

- topic: two-equations
  title: A system of two equations
  question: "Solve for x and y: {a}x + {b}y = {c} and x + y = {total}"
  parameters:
    - a = 5 to 9
    - b = 2 to 4
    - first = 5 to 16
    - second = -9 to 15
    - total = first + second
    - c = a * first + b * second
  conditions: [a - b > 1, second * second > 4, total > 1, first != second]
  steps:
    - "The second equation times {b}, right-hand side: scaled = b * total"
    - "The first equation minus that, right-hand side: rest = c - scaled"
    - "So x: x = rest / (a - b)"
    - "And y: y = total - x"
  answer: x, y
  hints:
    - What could you multiply the second equation by, so that its y term matches the first's?
    - If you subtract the matching equations, which unknown is left?
    - Once you know x, which equation gives y most easily?
  misconceptions:
    - name: scaling only the left side of an equation
      belief: I multiply x + y by {b} so that the y terms match. The {total} has no y, so it stays.
      correction: An equation stays true only if both of its sides are multiplied.
      steps:
        - "The first equation minus that, right-hand side: rest = c - total"
        - "So x: x = rest / (a - b)"
        - "And y: y = total - x"

- topic: slope
  title: The slope of a line
  question: What is the slope of the line through the points ({x1}, {y1}) and ({x2}, {y2})?
  parameters: [x1 = 1 to 9, y1 = 1 to 12, x2 = x1 + 3 to x1 + 12, y2 = y1 + 3 to y1 + 20]
  conditions: [rise != run, rise != 2 * run]
  numbers: fractions
  steps:
    - "Rise: rise = y2 - y1"
    - "Run: run = x2 - x1"
    - "Slope: slope = rise / run"
  hints:
    - From the first point to the second, how far up do you go, and how far across?
    - A slope says how far the line climbs for each step across. Which change goes on top?
  misconceptions:
    - name: dividing the run by the rise
      belief: The x comes first in a point, so the change in x goes on top.
      correction: A slope is the climb for each step across, so the change in y goes on top.
      steps: ["Change in x: run = x2 - x1", "Change in y: rise = y2 - y1", "Slope: slope = run / rise"]
    - name: using a point instead of a change
      belief: A slope is y over x, so I only need the second point.
      correction: That works only for a line through the origin. A slope compares changes.
      steps: ["Slope: slope = y2 / x2"]

- topic: sequence
  title: A term of an arithmetic sequence
  question: >-
    A sequence begins {first}, {first + gap}, {first + 2 * gap}, {first + 3 * gap}, and goes on
    in the same way. What is term number {n}?
  parameters: [first = 2 to 19, gap = 3 to 9, n = 15 to 40]
  conditions: [first != gap]
  steps:
    - "Gaps between the first term and the one we want: gaps = n - 1"
    - "What they add up to: growth = gaps * gap"
    - "The term: term = first + growth"
  hints:
    - How much is added each time?
    - How many additions take you to the fourth term? So how many to term number {n}?
  misconceptions:
    - name: counting terms instead of gaps
      belief: For term number {n}, I add the difference {n} times.
      correction: The first term needs no addition, so there are fewer gaps than terms.
      steps: ["What is added: growth = n * gap", "The term: term = first + growth"]

- topic: taxi-fare
  title: A fixed fee and a rate
  question: >-
    A taxi charges ${fee} to start, and ${rate} for each mile. A ride costs ${fare}.
    How many miles long is it?
  parameters:
    - fee = 3 to 9
    - rate = 2, 2.5, 3, 4, 5
    - length = 6 to 24
    - fare = fee + rate * length
  unit: miles
  steps:
    - "Paid for the distance: paid = fare - fee"
    - "Miles: miles = paid / rate"
  hints:
    - Which part of the fare has nothing to do with the distance?
    - With that set aside, how many times does the price of a mile fit into the rest?
  misconceptions:
    - name: undoing the operations in the wrong order
      belief: The fare was multiplied and then added to, so I divide and then subtract.
      correction: The fee was added last, so it has to come off first.
      steps: ["The fare divided by the rate: share = fare / rate", "Miles: miles = share - fee"]
    - name: charging the fixed fee for every mile
      belief: A mile costs the fee and the rate together.
      correction: The starting fee is paid only once, however long the ride is.
      steps: ["Cost of a mile: each = fee + rate", "Miles: miles = fare / each"]
