# Withdrawal: an addict who goes without for some days either gives in, or loses a point of fatigue for good.
# To use it, put "extends: withdrawal.yaml" in a scenario with dosing and a duration. Its numbers are ours, not the rulebook's.
house:
  numbers:
    withdrawal_days: { assumed: 3, range: 1..28, about: The days after a dose at which withdrawal sets in. }
    gives_in: { assumed: 50%, about: The chance of then taking another dose. }
  tracks:
    last_dose: { per: substance, about: The day of the last dose. }
    withdrawals: { worse: higher }
  on:
    dose/withdrawal: |
      set last_dose to elapsed_days
      do go_without after withdrawal_days days
  rules:
    go_without: |
      if not addicted or elapsed_days < last_dose + withdrawal_days: stop
      add 1 to withdrawals
      if chance(gives_in): take
      else: set fatigue to max(0, fatigue - 1)
