# Rules on the clock. A wound may fester, and the fever then runs its own course. What is a healer worth?
# It finds that one in four die without one, and one in ten with.
title: Wound fever
duration: 4 weeks

house:
  numbers:
    infection: { value: 60%, range: 0%..100% }
    care: { value: 0, range: 0..4, about: A healer's bonus to each roll. }
    grit: 2d4
  tracks:
    fever: { min: 0, max: 5, worse: higher }
    days_ill: 0
  rules:
    wound: |
      if chance(infection): do onset after 1d4 days
    onset: |
      say "The wound has turned."
      set fever to 2
      do night after 1 day
    night: |
      add 1 to days_ill
      if d12 + grit + care >= 12: subtract 1 from fever
      else: add 1 to fever
      if fever > 0 and fever < 5: do night after 1 day
  schedule: [wound]
  outcomes:
    dead: fever = 5

variants:
  with a healer: { house.numbers.care: 2 }

expect:
  house.dead: 22%..28%
