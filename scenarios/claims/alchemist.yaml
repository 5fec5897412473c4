# Claim: alchemists suffer most from a shortage.
# One character casts and brews from the same thin market, where a visit yields one piece or ounce of anything.
# Then supply falls to a fifth for everything that either of them uses. The stock and the shortage are invented.
# It finds the claim true. The slump costs the caster 1% of the successes, and the alchemist 92% of the batches.
extends: fire-mage.yaml
title: An alchemist and a caster in one thin market

elixirs:
  skill: 14
  recipes:
    achilles: { type: combat abilities, cost: 1000 }
  schedule:
    - { brew: achilles, every: 1 week }

casting:
  when_sold_out: replace

market:
  stock: 1
  shortages:
    - { id: slump, college: [fire, meta, body control], supply: 0.2 }

variants:
  no slump: { market.shortages: [] }

expect:
  elixirs.blocked: 23.5..24.5
  casting.successes: 129..133
  variants.no slump.elixirs.blocked: 0
