# 100 batches a character, with rare ingredients, substitutions and a shortage.
brewing:
  int: 0..4
  precautions: 0.8
  formulas:
    vigour:
      principle: yellow
      base: mead
      natural: nettle
      unnatural: wax
      preternatural: ogre sweat
      reagent: mercury
      extras: [mint]
      rarity: 3
  substitutions:
    - { replace: ogre sweat, with: boar bristle }
    - { replace: boar bristle, with: badger hair }
    - { replace: [nettle, wax], with: balm }
  schedule:
    - { brew: vigour, every: 2 days, times: 100 }
market:
  shortages:
    - { items: [ogre sweat, boar bristle], supply: 0.25, from: 8 weeks }
