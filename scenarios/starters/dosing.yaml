# Addiction. Run it with: athanor run dosing.yaml --open
title: A weekly dose of hunger

dosing:
  fatigue: 5 # or a spread over many characters: 3..12, 2d6+1
  substances:
    hunger: { level: 5, force: 4 } # force is the weeks that a dose lingers
    # qat: { level: 2, force: 2, cure_after: 10 weeks, craving: 3 days }
  # history:
  #   - { take: hunger, ago: 10 days }
  schedule:
    - { take: hunger, every: 1 week, times: 6 } # also: at, chance, jitter

# Each variant runs on the same dice as the scenario above.
# variants:
#   Helena: { dosing.fatigue: 10 }

# "athanor check" tests these ranges.
# expect:
#   dosing.addicted: 85%..95%
