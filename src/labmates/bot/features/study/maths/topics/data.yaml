- topic: independent-events
  title: Probability of independent events
  question: >-
    A bag holds {red} red marbles and {blue} blue. A spinner has {sectors} equal sectors, of which
    {gold} are gold. You draw a marble and spin once. What is the probability of red and gold?
  parameters: [red = 2 to 5, blue = 3 to 9, sectors = 5 to 10, gold = 2 to 4]
  conditions: [chance_red + gold / sectors < 1, red < blue]
  numbers: fractions
  steps:
    - "Marbles in the bag: marbles = red + blue"
    - "Chance of red: chance_red = red / marbles"
    - "Chance of both: both = chance_red * (gold / sectors)"
  hints:
    - What is the chance of red alone? And of gold alone?
    - Should getting both be more likely or less likely than getting just red?
    - Of the times that you draw red, in what fraction does the spinner also show gold?
  misconceptions:
    - name: adding the chances of independent events
      belief: It says red and gold, and "and" means that we add.
      correction: Needing both is harder than needing either, so the chances are multiplied.
      steps:
        - "Marbles in the bag: marbles = red + blue"
        - "Chance of red: chance_red = red / marbles"
        - "Chance of both: both = chance_red + gold / sectors"
    - name: using odds as a probability
      belief: The chance of red is the red marbles over the blue ones.
      correction: A probability compares the red marbles with all the marbles, red included.
      steps:
        - "Chance of red: chance_red = red / blue"
        - "Chance of both: both = chance_red * (gold / sectors)"

- topic: without-replacement
  title: Probability without replacement
  question: >-
    A drawer holds {black} black socks and {white} white. You take out a sock, keep it, and take
    another. What is the probability that both are black?
  parameters: [black = 3 to 8, white = 3 to 8]
  numbers: fractions
  steps:
    - "Socks in the drawer: socks = black + white"
    - "Chance that the first is black: first = black / socks"
    - "Chance that the next is too: second = (black - 1) / (socks - 1)"
    - "Chance of both: both = first * second"
  hints:
    - What is the chance that the first sock is black?
    - With a black sock in your hand, what is left in the drawer?
    - How do you combine the chances of things that must both happen?
  misconceptions:
    - name: treating dependent draws as independent
      belief: It's the same drawer, so the chance is the same both times.
      correction: The first sock stays out, so the next draw is from fewer socks, and fewer black.
      steps:
        - "Socks in the drawer: socks = black + white"
        - "Chance of black: first = black / socks"
        - "Chance of both: both = first * first"

- topic: missing-value
  title: A missing value from a mean
  question: >-
    The mean of five test scores is {mean}. Four of the scores are {a}, {b}, {c} and {d}.
    What is the other score?
  parameters: [mean = 72 to 88, a = 60 to 95, b = 60 to 95, c = 60 to 95, d = 60 to 95]
  conditions: [missing <= 100, missing >= 50]
  steps:
    - "All five add up to: total = mean * 5"
    - "The known scores add up to: known = a + b + c + d"
    - "The other score: missing = total - known"
  hints:
    - If you know the mean of five scores, what do you know about their total?
    - How much of that total do the known scores account for?
  misconceptions:
    - name: giving the missing value as much weight as all the rest
      belief: The mean sits halfway between the missing score and the average of the others.
      correction: Every score counts equally, so the known scores weigh four times as much.
      steps:
        - "The known scores add up to: known = a + b + c + d"
        - "Their average: average = known / 4"
        - "The other score: missing = 2 * mean - average"

- topic: weighted-mean
  title: The mean of two groups
  question: >-
    A class of {small} students has a mean score of {high}. A class of {large} has a mean of {low}.
    What is the mean score of all the students together?
  parameters: [small = 10 to 20 by 5, large = 25 to 40 by 5, high = 80 to 95, low = 60 to 75]
  conditions: [mean is whole]
  steps:
    - "Points in the first class: first = small * high"
    - "Points in the second: second = large * low"
    - "Mean of everyone: mean = (first + second) / (small + large)"
  hints:
    - Should the overall mean be nearer the mean of the larger class or of the smaller?
    - How many points did each class score in all?
    - Among how many students are all those points shared?
  misconceptions:
    - name: averaging the averages
      belief: There's a mean for each class, so I average the means.
      correction: The larger class has more scores in the total, so its mean counts for more.
      steps: ["The means, added: sum = high + low", "Mean of everyone: mean = sum / 2"]
