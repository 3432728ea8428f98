- topic: simple-interest
  title: Simple interest
  question: >-
    You save ${amount} at {rate}% simple interest a year.
    How much do you have after {years} years?
  parameters:
    - amount = 200 to 900 by 100
    - rate = 2, 4, 5
    - years = 3 to 6
  conditions:
    - rate != years
  steps:
    - "Interest for a year: yearly = amount * rate / 100"
    - "Interest in all: interest = yearly * years"
    - "Savings: savings = amount + interest"
  unit: $
  hints:
    - How much interest does a single year bring?
    - Is the money that you put in still there at the end?
  misconceptions:
    - name: paying the interest only once
      belief: The rate is {rate}%, so I add {rate}%.
      correction: The rate is for each year.
      steps:
        - "Interest: interest = amount * rate / 100"
        - "Savings: savings = amount + interest"
    - name: leaving out the deposit
      belief: What I have at the end is the interest.
      correction: The deposit is still yours as well.
      steps:
        - "Savings: savings = amount * rate / 100 * years"
