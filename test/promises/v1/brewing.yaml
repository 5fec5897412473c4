version: 1
title: Healing potions, when troll blood runs short

brewing:
  int: 3
  strategy: substitute
  formulas:
    healing:
      principle: white
      base: white wine
      natural: yarrow
      unnatural: linen
      preternatural: troll blood
      reagent: salt
      extras: [honey]
  substitutions:
    - { replace: troll blood, with: lizard tail }
    - { replace: [yarrow, linen], with: poultice }
  schedule:
    - { brew: healing, every: 3 days, times: 20 }

market:
  shortages:
    - { items: [troll blood], supply: 0.2, from: 3 weeks }
