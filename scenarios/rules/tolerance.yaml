# Tolerance: a regular user needs more, so each dose counts for more in later rolls. It fades in time.
# To use it, put "extends: tolerance.yaml" in a scenario with dosing. Its numbers are ours, not the rulebook's.
house:
  numbers:
    tolerance_levels: { assumed: 0.5, range: 0..3, about: The levels that each point of tolerance adds to a dose. }
    tolerance_days: { assumed: 14, range: 1..60, about: The days without a dose that take a point away. }
  tracks:
    tolerance: { per: substance, min: 0, worse: higher, about: The doses that the body has grown used to. }
  on:
    dose/tolerance: |
      subtract floor(gap_days / tolerance_days) from tolerance
      add tolerance * tolerance_levels to level
      add 1 to tolerance
