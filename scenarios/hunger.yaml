# How dangerous is a weekly dose of hunger, and what level would make it a gamble rather than a sentence?
# Hunger's level and force are the source's. The schedule is invented.
# It finds that 99.9% are hooked within twelve doses, and that level 2 would hook 37%.
# Try: athanor tune scenarios/hunger.yaml --vary dosing.substances.hunger.level=1..10 --target dosing.addicted=30%..40%
title: Twelve weekly doses of hunger

dosing:
  fatigue: 5
  substances:
    hunger: { level: 5, force: 4 }
  schedule:
    - { take: hunger, every: 1 week, times: 12 }

expect:
  dosing.addicted: 99.8%..99.9%
