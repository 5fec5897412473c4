# Claim: no single shortage cripples a caster, and broad ones (spices, gems) hit powerful casters hardest.
# The base is a hedge wizard with a simple spell. The archmage has a long chain behind hers, and needs five ingredients.
# Each of them buys a stand-in when something is sold out. The casters and shortages are invented.
# It finds that losing rubies alone barely touches the archmage, as claimed. Under the embargo she casts short seven
# times as often as the hedge wizard (42 casts against 6), also as claimed; but her skill absorbs the assumed penalty, and
# she still succeeds 97% of the time. With no stand-ins, the hedge wizard loses the larger share of successes.
extends: fire-mage.yaml
title: A hedge wizard and an archmage, without spices or gems

casting:
  spells:
    flame jet: { prerequisites: 2 }
  kit: [{ item: pepper, pinches: 10 }]
  when_sold_out: replace

market:
  shortages:
    - { id: embargo, items: [spice, gem], supply: 0, from: 4 weeks }

variants:
  archmage: &archmage
    casting.skill: 18
    casting.spells.flame jet.prerequisites: 14
    casting.kit: [ruby, topaz, amber, { item: pepper, pinches: 10 }]
  archmage without rubies alone:
    <<: *archmage
    market.shortages.embargo.items: [ruby]
  archmage who buys no stand-ins:
    <<: *archmage
    casting.when_sold_out: go without
  hedge wizard who buys no stand-ins:
    casting.when_sold_out: go without

expect:
  casting.short: 5..6.5
  variants.archmage.casting.short: 39..46
  variants.archmage.casting.successes: 174..
  variants.archmage without rubies alone.casting.short: ..4
