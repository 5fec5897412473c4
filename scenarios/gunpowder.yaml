# How much gunpowder can one maker supply, if its components are hard to find?
# The components and the twelve doses are the source's. The rarity, the steeping time and the demand are invented.
# It finds that half of the weekly batches are blocked, and that keeping two sets in store all but ends that.
title: Gunpowder for a company
duration: 12 weeks

brewing:
  formulas:
    gunpowder: { components: [sulphur, willow, saltpeter], doses: 12, rarity: 6, steep: 3 days }
  schedule:
    - { brew: gunpowder, every: 1 week }
    - { use: gunpowder, at: 4 days, every: 1 day }

variants:
  with a pantry: { brewing.pantry: { sulphur: 2, willow: 2, saltpeter: 2 } }

expect:
  brewing.blocked: 5.8..6.2
  variants.with a pantry.brewing.blocked: ..0.5
