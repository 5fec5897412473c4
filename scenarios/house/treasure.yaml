# Tables that call tables. What does a dungeon of six rooms pay, and does it cover the expedition?
# It finds 337 gold on average, and a profit half of the time.
title: Six rooms of treasure

house:
  numbers:
    depth: { value: 2, range: 1..4 }
    expenses: { value: 300, range: 0..1000 }
  tracks:
    gold: { worse: lower }
  rules:
    room: |
      roll d6:
        1..3: say "Dust."
        4..5: add 10 * (depth)d6 to gold
        6: do hoard
    hoard: |
      add pick(2d4kh1, 50, 100, 150, 250) to gold
      if d6 <= depth: do room # a hidden door
  schedule:
    - { do: room, times: 6 }
  outcomes:
    profit: gold - expenses
    pays: profit > 0

expect:
  house.pays: 51%..52%
