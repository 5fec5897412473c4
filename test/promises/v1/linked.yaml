version: 1
title: A hedge witch on the frontier
duration: 26 weeks

dosing:
  fatigue: 3..9
  substances:
    wakeroot: { level: 3, force: 3, craving: 4 days, cure_after: 3 weeks, energy_loss: 4, skill_loss: 1 }
    poppy: { level: 1, force: 1 }

brewing:
  int: 1..4
  strategy: research
  goal: cheapest
  formulas:
    tonic:
      principle: yellow
      base: mead
      natural: ginger
      unnatural: candle wax
      preternatural: griffin feather
      reagent: salt
      doses: 3
      steep: 2 days
      addictive: wakeroot
  substitutions:
    - { replace: griffin feather, with: owl feather }
  pantry: { mead: 2, ginger: 2 }
  schedule:
    - { brew: tonic, every: 2 weeks }
    - { use: tonic, at: 3 days, every: 4 days..10 days }

casting:
  skill: 11..15
  energy: 8
  spells:
    mend flesh: { college: healing, cost: 2, prerequisites: 3 }
    flame jet: { college: fire, cost: 3, prerequisites: 4 }
    ward: { college: protection and warning, cost: 5, prerequisites: 2 }
  kit:
    - { item: amber ring, worn: true }
    - bronze bell
    - { item: pepper, pinches: 6 }
    - { item: poppy, pinches: 6, addictive: poppy }
  restock_every: 2 weeks
  when_sold_out: replace
  when_short: wait
  patience: 2 weeks
  schedule:
    - { cast: { mend flesh: 3, flame jet: 2, ward: 1 }, every: 2 days..5 days }

elixirs:
  skill: 13
  recipes:
    salve: { type: medical, cost: 90 }
  schedule:
    - { brew: salve, every: 4 weeks }

market:
  distance: frontier
  purse: 250
  income: { amount: 40..80, every: 1 week }
  theft: { chance: 5%, every: 1 week }
  stock: 6
  items:
    wakeroot: { price: 12, supply: 0.8 }
    griffin feather: { price: 40 }
    owl feather: { price: 1 }
  shortages:
    - { id: caravan lost, items: [spice, wakeroot], supply: 0.1, price_factor: 2, from: 10 weeks, until: 16 weeks }
    - { id: blight, items: [herb, flower], supply: 0.3, every: 4 weeks, chance: 20%, lasts: 4 weeks }

variants:
  without the habit: { dosing.substances.wakeroot.level: 0 }

expect:
  dosing.addicted: 36%..44%
  brewing.blocked: 6.8..7.8
  variants.without the habit.dosing.addicted.wakeroot: ..0.1%
