# Claim: expendables are cheaper and lighter per cast than durables, but they run out.
# The base carries pepper, and the variants a durable of the same worth, through ten weeks without trade.
# The spell, the kits and the shortage are invented, and the prices and weights are assumed.
# It finds the claim half true. Pepper runs out, and leaves 57 casts short against a durable's 41. It costs half as
# much as replacing topazes, but far more than iron; and an ounce of it outweighs a gem.
extends: fire-mage.yaml
title: Expendables against durables

casting:
  spells:
    flame jet: { prerequisites: 2 }
  kit: [{ item: pepper, ounces: 1 }]

market:
  shortages:
    - { id: no trade, college: fire, supply: 0, from: 8 weeks, until: 18 weeks }

variants:
  a topaz: { casting.kit: [topaz] }
  a lump of iron: { casting.kit: [iron] }

expect:
  casting.short: 57
  variants.a topaz.casting.short: 39..44
  casting.spent: 110..125
  variants.a topaz.casting.spent: 230..265
  variants.a lump of iron.casting.spent: ..6
