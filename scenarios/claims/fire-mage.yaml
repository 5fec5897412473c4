# The caster whom the other files here build on: one Flame Jet a day for half a year, restocking weekly.
# Flame Jet's four prerequisites are the source's, so it needs two ingredients. Everything else is invented.
title: A fire mage with nothing amiss
duration: 26 weeks

casting:
  skill: 12
  spells:
    flame jet: { college: fire, cost: 2, prerequisites: 4 }
  kit: [topaz, { item: pepper, pinches: 10 }]
  restock_every: 1 week
  schedule:
    - { cast: flame jet, every: 1 day }

market: {}

expect:
  casting.shortfall.flame jet: 0
