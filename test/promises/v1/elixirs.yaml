version: 1
title: Elixirs, when magical materials grow dear

elixirs:
  skill: 14
  recipes:
    achilles: { type: combat abilities, cost: 1000 }
  schedule:
    - { brew: achilles, every: 2 weeks, times: 12 }

market:
  shortages:
    - { college: meta, price_factor: 2, from: 8 weeks, until: 16 weeks }
