house:
  numbers:
    two: 2
    goal: { value: 3, range: 1..5, about: The steps to take. }
    quarter: { assumed: 25% }
  tracks:
    steps: { start: 0, min: 0, max: goal, worse: lower, about: How far. }
    faces: 0
  rules:
    step: |
      roll steps: # each kind of band
        ..0: add 2 to steps
        1: stop
        two..two: do back
        9..: say "Never."
        else: stop
      if steps = 2 and not 0: subtract 1 from steps
      else if steps != 1 or 0: stop
      else: set steps to 3
    back: subtract 1 from steps
    climb: add 1 to steps
    look: |
      let pool = 2d6
      set faces to count(4d6 >= 4) + highest(pool) + lowest(pool, 1) + chance(quarter)
  schedule:
    - { do: step, times: 3 }
    - { do: climb, every: 1 day, until: steps >= goal }
    - look
  outcomes:
    sums: d% / 1 + d66 + 4dF
    more: d6! + 2d20kl1 + 4d6kh3 + (two)d(6)
    worked: min(1, 2) + max(1, 2) + floor(1.5) + ceil(1.5) + round(2.5) + abs(-1) + if(1 == 1, 4, 0) + pick(2, 0, 5) + 2 ^ 3
    done: steps > 2 and steps <= 3 and elapsed_days < 9
