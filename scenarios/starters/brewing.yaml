# Potions. Run it with: athanor run brewing.yaml --open
# The formula, its substitutions and the shortage are invented.
title: Healing potions, when troll blood runs short

brewing:
  int: 3 # a modifier
  strategy: substitute # or exact, improvise, research
  formulas:
    healing:
      principle: white # which fixes the base: white wine, distilled alcohol or fermented milk
      base: white wine
      natural: yarrow
      unnatural: linen
      preternatural: troll blood
      reagent: salt # or sulphur (weak and safe), mercury (strong and risky)
      extras: [honey]
  substitutions:
    - { replace: troll blood, with: lizard tail }
    - { replace: [yarrow, linen], with: poultice }
  schedule:
    - { brew: healing, every: 3 days, times: 20 }
  # rules:
  #   int_target: 15 # assumed: the rules give no target number

market:
  shortages:
    - { items: [troll blood], supply: 0.2, from: 3 weeks }
