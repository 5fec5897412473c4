version: 1
title: A weekly dose of hunger

dosing:
  fatigue: 5
  substances:
    hunger: { level: 5, force: 4 }
  schedule:
    - { take: hunger, every: 1 week, times: 6 }

