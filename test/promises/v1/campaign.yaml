version: 1
title: Half a year on the road
duration: 26 weeks

dosing:
  fatigue: 3..10
  substances:
    hunger: { level: 5, force: 4, craving: 1 week, energy_loss: 2 }

brewing:
  int: 2
  formulas:
    vigour:
      principle: yellow
      base: mead
      natural: ginger
      unnatural: leather thong
      preternatural: ogre sweat
      reagent: salt
      addictive: hunger
  schedule:
    - { brew: vigour, every: 10 days..20 days }

casting:
  skill: 13
  spells:
    fireball: { college: fire, cost: 3, prerequisites: 3 }
  kit: [iron ring, { item: pepper, pinches: 10 }]
  restock_every: 1 week
  when_sold_out: replace
  schedule:
    - { cast: fireball, every: 2 days }

elixirs:
  skill: 13
  recipes:
    salve: { type: medical, cost: 150 }
  schedule:
    - { brew: salve, every: 4 weeks }

market:
  purse: 300
  income: { amount: 60, every: 1 week }
  distance: village
  items:
    hunger: { price: 20 }
  shortages:
    - { items: [spice], supply: 0.2, price_factor: 2, from: 8 weeks, until: 16 weeks }
