# Overdose: a dose too soon after the last may poison, and a strong one more often. The risk of addiction is unchanged.
# To use it, put "extends: overdose.yaml" in a scenario with dosing. Its numbers are ours, not the rulebook's.
house:
  numbers:
    overdose_hours: { assumed: 24, range: 1..168, about: A dose within this many hours of the last is too soon. }
    overdose_risk: { assumed: 3%, range: 0%..20%, about: The chance of an overdose for each level of such a dose. }
  tracks:
    overdoses: { worse: higher }
  on:
    dose/overdose: |
      if gap_days * 24 < overdose_hours and chance(level * overdose_risk): add 1 to overdoses
  outcomes:
    overdosed: overdoses > 0
