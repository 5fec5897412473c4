# Claim: one versatile item concentrates the risk, and valuables get stolen.
# The base has one ring that is worth three ingredients. The variant has the same three materials apart.
# The spell, the kits and the thieves are invented, and the prices are assumed.
# It finds the claim true, but mildly. Casts are short about as often either way, since a critical failure destroys
# all three things too. But a thief takes the whole ring, so its owner succeeds less (100 casts against 106) and pays more.
extends: fire-mage.yaml
title: One versatile item against many

casting:
  spells:
    flame jet: { prerequisites: 6 }
  kit: [{ item: signet, is: [gold, topaz, amber, ring], worn: true }]
  restock_every: 4 weeks

market:
  theft: { chance: 10%, every: 1 week }

variants:
  three things: { casting.kit: [gold, topaz, amber] }

expect:
  casting.successes: 97..102
  variants.three things.casting.successes: 103..109
  market.stolen: 360..420
