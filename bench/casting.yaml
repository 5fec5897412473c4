# 100 casts a character, with breakage, restocking and a shortage.
casting:
  skill: 10..16
  spells:
    blaze: { college: fire, cost: 2, prerequisites: 5 }
    gust: { college: air, cost: 2, prerequisites: 4 }
    mend: { college: healing, cost: 3, prerequisites: 3 }
  kit: [ruby, amber, feather, quartz, { item: pepper, pinches: 5 }, { item: sage, pinches: 5 }]
  restock_every: 2 weeks
  schedule:
    - { cast: blaze, every: 2 days, times: 50 }
    - { cast: gust, at: 4h, every: 4 days, times: 25 }
    - { cast: mend, at: 8h, every: 4 days, times: 25 }
market:
  shortages:
    - { items: [gem, spice], supply: 0.25, from: 4 weeks }
