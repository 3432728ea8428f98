- topic: round-trip
  title: Average speed of a round trip
  question: >-
    A van drives {miles} miles to a town at {out} mph, and comes back by the same road at {back} mph.
    What is its average speed for the whole trip?
  parameters:
    - out = 15 to 45 by 5
    - back = out + 10 to 75 by 5
    - miles = 2 * back to 6 * back by back
  conditions: [hours_out is whole, 2 * speed is whole]
  unit: mph
  steps:
    - "Hours there: hours_out = miles / out"
    - "Hours back: hours_back = miles / back"
    - "Miles in all: distance = 2 * miles"
    - "Average speed: speed = distance / (hours_out + hours_back)"
  hints:
    - Does the van spend as long at the slower speed as at the faster?
    - How long does each leg take?
    - What is the whole distance, and what is the whole time?
  misconceptions:
    - name: averaging the speeds
      belief: It's the same road both ways, so the average is halfway between the speeds.
      correction: The slower leg takes longer, so it counts for more. Use whole distance and time.
      steps: ["The speeds, added: sum = out + back", "Average speed: speed = sum / 2"]

- topic: working-together
  title: Working together
  question: >-
    A large pump fills a tank in {fast} minutes, and a small pump fills it in {slow} minutes.
    How many minutes do they take together?
  parameters: [fast = 4 to 30, slow = fast + 2 to 60]
  conditions: [minutes is whole, minutes > 2]
  numbers: fractions
  unit: minutes
  steps:
    - "Share of the tank that both fill in a minute: rate = 1 / fast + 1 / slow"
    - "Minutes for the whole tank: minutes = 1 / rate"
  hints:
    - Should the pumps together be quicker or slower than the large pump alone?
    - What fraction of the tank does each pump fill in a minute?
    - If you know the share that is filled each minute, how do you get the time for all of it?
  misconceptions:
    - name: averaging the times
      belief: Together they work at a pace in between, so I average their times.
      correction: Help can only make the job quicker. It is the rates that add, not the times.
      steps: ["The times, added: sum = fast + slow", "Minutes together: minutes = sum / 2"]

- topic: reverse-percentage
  title: The price before a discount
  question: After a {off}% discount, a jacket costs ${sale}. What did it cost before?
  parameters:
    - off = 10, 20, 25, 30, 40, 60
    - before = 40 to 240 by 10
    - sale = before * (100 - off) / 100
  unit: $
  steps:
    - "Percent of the old price that is left: left = 100 - off"
    - "A single percent of the old price: percent = sale / left"
    - "The old price: price = percent * 100"
  hints:
    - Of which price was the {off}% taken, the old or the new?
    - What percentage of the old price is ${sale}?
    - From there, how do you get to the whole of the old price?
  misconceptions:
    - name: taking the percentage of the new price
      belief: They took {off}% off, so I put {off}% back on.
      correction: The discount was a share of the old price, which is larger than the new.
      steps: ["The discount: discount = sale * off / 100", "The old price: price = sale + discount"]

- topic: successive-percentages
  title: One percentage change after another
  question: >-
    A bicycle costs ${start}. Its price rises by {up}%, and later the new price falls by {down}%.
    What does it cost then?
  parameters: [start = 200 to 900 by 100, up = 10 to 50 by 10, down = 10 to 40 by 5]
  conditions: [up > down]
  unit: $
  steps:
    - "The rise: rise = start * up / 100"
    - "The price after it: raised = start + rise"
    - "The fall: fall = raised * down / 100"
    - "The final price: price = raised - fall"
  hints:
    - What does the bicycle cost after the rise?
    - Of which price is the {down}% taken?
  misconceptions:
    - name: adding percentages of different amounts
      belief: Up {up}% and down {down}% is just the difference between the percentages.
      correction: The fall is a share of the raised price, so the percentages don't simply combine.
      steps:
        - "The net change in percent: net = up - down"
        - "In dollars: change = start * net / 100"
        - "The final price: price = start + change"

- topic: ratio
  title: Sharing in a ratio
  question: >-
    A choir has sopranos and altos in the ratio {few} to {many}, and no other singers. It has
    {singers} singers. How many are sopranos?
  parameters:
    - few = 2 to 5
    - many = few + 1 to 9
    - size = 4 to 15
    - singers = (few + many) * size
  conditions: [many != 2 * few, many != 3 * few, many != 4 * few, singers / many is whole]
  steps:
    - "Parts in all: parts = few + many"
    - "Singers in a part: part = singers / parts"
    - "Sopranos: sopranos = part * few"
  hints:
    - If the choir stood in groups of {few} sopranos and {many} altos, how big would a group be?
    - How many such groups would there be?
  misconceptions:
    - name: reading a ratio as a fraction of the whole
      belief: A ratio of {few} to {many} means that {few}/{many} of the choir are sopranos.
      correction: The ratio compares sopranos with altos. The whole choir is both parts together.
      steps: ["Singers in a part: part = singers / many", "Sopranos: sopranos = part * few"]

- topic: scaled-area
  title: Area under enlargement
  question: >-
    A print is {width} cm wide and has an area of {area} square cm. It is enlarged, keeping its
    shape, until it is {wider} cm wide. What is its area then, in square cm?
  parameters:
    - width = 4 to 12
    - height = 3 to 9
    - times = 3 to 5
    - area = width * height
    - wider = width * times
  unit: square cm
  steps:
    - "Each length grows by a factor of: factor = wider / width"
    - "So the area grows by: squared = factor * factor"
    - "The new area: enlarged = area * squared"
  hints:
    - How many times wider does the print become?
    - It keeps its shape, so what happens to its height?
    - How many copies of the small print would cover the large?
  misconceptions:
    - name: scaling an area like a length
      belief: The area grows by the same factor as the width.
      correction: The height grows as well as the width, so the factor applies twice.
      steps: ["The factor: factor = wider / width", "The new area: enlarged = area * factor"]
