# Every study here is invented, each with a flaw that a good colleague would notice.
questions:
  - Peer tutoring raised scores by nine points in our pilot. Should we make it compulsory?
  - Our sepsis model has an AUC of 0.94. Is it ready for the wards?
  - Can we say that the four-day week raised productivity?
  - The warmed plots lost a third of their soil carbon. What does that tell us about the region?
  - Do the parish registers show that the railway caused the fall in births?
  - Our new coating lasted twice as long in the salt-spray test. Can we promise a twenty-year life?

papers:
  - |
    # Peer Tutoring Pilot
    ## Design
    Twelve first-year students volunteered for weekly peer tutoring, and were compared with twelve
    classmates who did not. Three volunteers stopped attending and were left out.
    ## Results
    Tutored students averaged 71 on the final exam and the others 62. The lecturer, who knew the
    groups, marked the exams. Entrance grades were 68 and 61.
  - |
    # Compulsory Tutoring in Forty Sections
    ## Design
    Forty sections of a statistics course were assigned at random to compulsory tutoring or to none.
    Exams were marked blind.
    ## Results
    Tutoring added 1.8 points, with a 95% interval from -0.9 to 4.5. A third of the students
    attended fewer than half of the sessions, and those with jobs attended least.
  - |
    # Predicting Sepsis from Ward Records
    ## Data
    We used 18,000 admissions to one teaching hospital, split at random by record into training and
    test sets. Features include vital signs, laboratory orders and prescriptions.
    ## Results
    The AUC was 0.94. The strongest feature was an order for a blood culture. Sepsis occurred in 2%
    of admissions, and at the chosen threshold one alert in nine was true.
  - |
    # Alerts on the Ward
    ## Observation
    Nurses on four wards were shadowed for six months after an early-warning score was introduced.
    By the third month, 80% of alerts were dismissed within five seconds.
    ## Equity
    Pulse oximeters overestimated oxygen in patients with darker skin, whose alerts came on average
    two hours later.
  - |
    # A Four-Day Week at Nine Firms
    ## Design
    Nine firms chose to try a four-day week for six months, and knew that it would become permanent
    if output held. There was no comparison group.
    ## Results
    Managers rated productivity 8% higher than a year before. Revenue rose 5%, while the sector's
    rose 6%. Two firms left the trial and are not in the figures.
  - |
    # Hours and Output in a Call Centre
    ## Design
    Teams moved to shorter weeks in an order set by lottery. Calls resolved were logged
    automatically for two years.
    ## Results
    Calls resolved per hour rose 11% in the first quarter and 4% thereafter. Weekly output fell 9%.
    Sick days and resignations fell by a fifth.
  - |
    # Warming an Alpine Meadow
    ## Design
    One heated enclosure and one open plot were each sampled at twenty points, to a depth of ten
    centimetres. The enclosure also kept off rain and grazing animals.
    ## Results
    After three years, carbon concentration was 33% lower in the enclosure, with p below 0.001 on
    forty samples. Bulk density was not measured.
  - |
    # Twenty Years of Soil Warming
    ## Design
    Eighteen forest plots were warmed by buried cables or left alone, in six blocks, and cored to
    one metre.
    ## Results
    Carbon loss was rapid for six years and then stopped. Part of what left the topsoil was found
    below forty centimetres. The total loss was 7%.
  - |
    # Railways and Births in Thirty Parishes
    ## Sources
    Baptisms were counted in the registers of the established church in thirty parishes, from 1840
    to 1890. Stations were built first in the market towns.
    ## Results
    Baptisms per thousand inhabitants fell 18% in the decade after a station opened, against 6%
    elsewhere.
  - |
    # Who Is Missing from the Registers
    ## Dissent
    Chapels opened within five years of the railway in most market towns, and kept their own books.
    Where both survive, a fifth of births appear in the chapel's alone.
    ## Migration
    Young unmarried men came to the station towns for work, which raised the population without
    raising the number of mothers.
  - |
    # A Zinc-Silicate Coating in Salt Spray
    ## Method
    Three flat panels from one batch were sprayed continuously with brine at 35 degrees, beside
    three with the standard coating. None was scratched, bent or exposed to sunlight.
    ## Results
    First rust appeared after 2,100 hours, against 1,000 for the standard coating, which lasts about
    ten years on coastal bridges.
  - |
    # Do Accelerated Tests Predict Service Life
    ## Comparison
    Fourteen coatings were ranked by continuous salt spray, by a cyclic wet and dry test with
    ultraviolet light, and by eight years on a coastal rack.
    ## Results
    The rank correlation with the coastal rack was 0.1 for salt spray and 0.7 for the cyclic test.
    Most failures in the field began at edges and welds.
