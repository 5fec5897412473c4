version: 1
title: A fire mage in a spice shortage

casting:
  skill: 12
  spells:
    ignite fire: { college: fire, cost: 1 }
    create fire: { college: fire, cost: 2, requires: [ignite fire] }
    fireball: { college: fire, cost: 3, prerequisites: 3 }
  kit:
    - { item: iron ring, worn: true }
    - { item: pepper, pinches: 10 }
  restock_every: 1 week
  schedule:
    - { cast: { create fire: 1, fireball: 2 }, every: 1 day, times: 70 }

market:
  shortages:
    - { items: [spice], supply: 0.1, from: 2 weeks, until: 8 weeks }
