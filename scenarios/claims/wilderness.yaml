# Claim: replacement is harder far from trade.
# The same caster lives in town, and then ever further from it. What distance does to a market is assumed.
# It finds the claim true: of 182 casts, 10 are short in town, 35 in a village and 158 in the wilderness, where a
# kit that was packed for a week must last a month or more.
extends: fire-mage.yaml
title: Town against wilderness

variants:
  village: { market.distance: village }
  frontier: { market.distance: frontier }
  wilderness: { market.distance: wilderness }

expect:
  casting.short: 9..11
  variants.village.casting.short: 32..38
  variants.wilderness.casting.short: 154..162
