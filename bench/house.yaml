# A hundred days on the march. house-by-hand.mjs is the same life in plain JavaScript: change the two together.
house:
  numbers: { grit: 11 }
  tracks:
    weariness: { min: 0, max: 20 }
    collapses: 0
  rules:
    march: |
      roll 3d6 - floor(weariness / 4):
        ..5: add d6 to weariness
        6..grit: add 1 to weariness
        else: subtract 2 from weariness
      if weariness >= 12 and chance(25%):
        add 1 to collapses
        set weariness to 0
  schedule: [{ do: march, every: 1 day, times: 100 }]
  outcomes: { left_behind: collapses >= 3 }
