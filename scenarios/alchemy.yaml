# What do the source's three elixirs cost when Meta-spell materials double in price?
# The types, the colleges and Achilles' $1,000 are the source's. The other costs, the skill and the shortage are invented.
# It finds that each costs a third more: only one third of a batch comes from that list.
title: Three elixirs in a dear market

elixirs:
  skill: 14
  recipes:
    achilles: { type: combat abilities, cost: 1000 }
    apollo: { type: mental abilities, college: knowledge, cost: 600 }
    agni: { type: magical abilities, college: fire, cost: 300 }
  schedule:
    - { brew: achilles, every: 4 weeks, times: 6 }
    - { brew: apollo, every: 4 weeks, times: 6 }
    - { brew: agni, every: 4 weeks, times: 6 }

market:
  shortages:
    - { college: meta, price_factor: 2 }

expect:
  elixirs.spent: 15200
