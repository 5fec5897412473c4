# A pool of dice. Is one more die worth as much as an easier target?
# It finds that the die lifts success from 59% to 68%, and the target to 73%.
title: Counting hits in a pool

house:
  numbers:
    dice: { value: 5, range: 1..10 }
    target: { value: 8, range: 5..10, about: The face that counts as a hit. }
    needed: { value: 2, range: 1..5 }
  tracks:
    hits: 0
    ones: 0
  rules:
    test: |
      let pool = (dice)d10
      set hits to count(pool >= target) + count(pool = 10) # a ten counts twice
      set ones to count(pool = 1)
  schedule: [test]
  outcomes:
    success: hits >= needed
    botch: hits = 0 and ones > 0

variants:
  one more die: { house.numbers.dice: 6 }
  easier target: { house.numbers.target: 7 }

expect:
  house.success: 59%..60%
