# What does each rule system do to one character over three months?
# Hunger, Flame Jet's chain and Achilles are the sources' own examples. Every other number is invented.
title: A tour of the four rule systems
duration: 12 weeks

dosing:
  fatigue: 5
  substances:
    hunger: { level: 5, force: 4 }
  schedule:
    - { take: hunger, every: 1 week, times: 6 }

brewing:
  int: 3
  formulas:
    healing:
      principle: white
      base: white wine
      natural: yarrow
      unnatural: linen
      preternatural: troll blood
      reagent: salt
  substitutions:
    - { replace: troll blood, with: lizard tail }
  schedule:
    - { brew: healing, every: 1 week }

casting:
  skill: 12
  spells:
    seek fire: { college: fire, cost: 1, tags: [seek] }
    ignite fire: { college: fire, cost: 1 }
    create fire: { college: fire, cost: 2, requires: [seek fire] }
    shape fire: { college: fire, cost: 2, requires: [ignite fire] }
    flame jet: { college: fire, cost: 2, requires: [create fire, shape fire] }
  kit:
    - { item: iron ring, worn: true }
    - { item: pepper, pinches: 4 }
  restock_every: 1 week
  schedule:
    - { cast: { flame jet: 3, create fire: 1 }, every: 2 days }

elixirs:
  skill: 14
  recipes:
    achilles: { type: combat abilities, cost: 1000 }
  schedule:
    - { brew: achilles, every: 2 weeks }

market:
  shortages:
    - { id: blockade, items: [troll blood, spice], supply: 0.1, from: 4 weeks, until: 9 weeks }
    - { id: dear magic, college: meta, price_factor: 2, from: 8 weeks }

expect:
  dosing.addicted: 90.6%..90.7%
