# About 100 irregular doses a character, with mixing, cures and relapses.
dosing:
  fatigue: 2d6
  substances:
    ember: { level: 3, force: 2, cure_after: 1 week }
    frost: { level: 2, force: 1, cure_after: 12 days }
  schedule:
    - { take: ember, every: 5 days, times: 70, jitter: 1 day }
    - { take: frost, every: 12 days, times: 30, jitter: 1 day }
