# How long does a brewer take to find a potion's true formula, and what does the search cost?
# The formula and its substitutions are invented. The target number of 15 is assumed: the source gives none.
# It finds that twenty batches nearly always get there. The search wastes potions, but costs less Spirit than
# brewing by the book, since a minor deviation never corrupts.
title: The search for the true formula

brewing:
  int: 0..4
  strategy: research
  formulas:
    healing:
      principle: white
      base: white wine
      natural: yarrow
      unnatural: linen
      preternatural: troll blood
      reagent: salt
      extras: [honey, { item: henbane, side_effect: nausea, chance: 0.25 }]
      rarity: 2
  substitutions:
    - { replace: [yarrow, linen], with: poultice }
    - { replace: troll blood, with: lizard tail }
    - { replace: [lizard tail, poultice], with: salamander salve }
  schedule:
    - { brew: healing, every: 2 days, times: 20 }

variants:
  by the book: { brewing.strategy: exact }

expect:
  brewing.components.healing: 3..3.3
  brewing.spirit_lost: 4.8..5.6
  variants.by the book.brewing.spirit_lost: 11..13
