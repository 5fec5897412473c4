# Spell ingredients. Run it with: athanor run casting.yaml --open
# "athanor list colleges" shows what each college accepts. The kit and the shortage are invented.
title: A fire mage in a spice shortage

casting:
  skill: 12 # or a spread, such as 10..16
  # sheet: wizard.gcs # takes spells and skills from GURPS Character Sheet
  spells:
    ignite fire: { college: fire, cost: 1 }
    create fire: { college: fire, cost: 2, requires: [ignite fire] }
    fireball: { college: fire, cost: 3, prerequisites: 3 } # a count will do, in place of names
  kit:
    - { item: iron ring, worn: true }
    - { item: pepper, pinches: 10 }
  restock_every: 1 week
  schedule:
    - { cast: { create fire: 1, fireball: 2 }, every: 1 day, times: 70 } # drawn by weight

market:
  shortages:
    - { items: [spice], supply: 0.1, from: 2 weeks, until: 8 weeks }
