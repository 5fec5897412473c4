# What does Jake roll for one more dose of hunger?
# This is the source's worked example: (10 + 1 − 5) × 5 = 30%. Qat's level and force, and the exact days, are invented.
# Try: athanor risk scenarios/jake.yaml --take hunger
title: Jake takes another dose

dosing:
  fatigue: 5
  substances:
    hunger: { level: 5, force: 4 }
    qat: { level: 2, force: 2 }
  history:
    - { take: hunger, ago: 8 weeks }
    - { take: hunger, ago: 20 days }
    - { take: hunger, ago: 10 days }
    - { take: qat, ago: 3 days }
  schedule:
    - { take: hunger }

expect:
  dosing.addicted.hunger: 30%
