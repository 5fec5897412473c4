# A track that feeds on itself over a campaign. How many investigators last half a year?
# It finds that one in seven breaks.
title: Mounting dread
duration: 26 weeks

house:
  numbers:
    nerve: { value: 70, range: 30..90, about: The chance in 100 of keeping calm before any dread. }
    rest: { value: 4, range: 0..10, about: The dread that a month's rest takes away. }
    breaking_point: { value: 30, range: 10..50 }
  tracks:
    dread: { min: 0, max: breaking_point, worse: higher }
  rules:
    horror: |
      if d% > nerve - dread: add d6 to dread
    recover: subtract rest from dread
  schedule:
    - { do: horror, every: 1 week, until: dread = breaking_point }
    - { do: recover, at: 4 weeks, every: 4 weeks, until: dread = breaking_point }
  outcomes:
    broken: dread = breaking_point

expect:
  house.broken: 13%..14%
