# Which levels make eight substances as dangerous as they are meant to be, for three kinds of soldier?
# "athanor tune" found these from the draft that "athanor init substances" writes. A recruit ends with four addictions
# more than a veteran. The playtest is made up, to show the form.
title: The apothecary's shelf

groups:
  recruits: { share: 50%, set: { dosing.fatigue: 4..6 } }
  regulars: { share: 30%, set: { dosing.fatigue: 7..9 } }
  veterans: { share: 20%, set: { dosing.fatigue: 10..12 } }

dosing:
  substances:
    # Comforts of the camp
    qat: { level: 3, force: 2 }
    glim: { level: 2, force: 2 }
    dreamleaf: { level: 3, force: 3 }
    # The surgeon's chest
    poppy: { level: 3, force: 3 } # given after a battle
    ember: { level: 2, force: 2 }
    ash: { level: 4, force: 4 }
    # What ruins people
    hunger: { level: 4, force: 4 }
    lotus: { level: 5, force: 5 }
  schedule: # one course of each, over a long campaign
    - { take: qat, every: 5 days, times: 12 }
    - { take: glim, at: 10 weeks, every: 6 days, times: 10 }
    - { take: dreamleaf, at: 20 weeks, every: 1 week, times: 8 }
    - { take: poppy, at: 30 weeks, every: 1 week, times: 6, id: wounds }
    - { take: ember, at: 40 weeks, every: 3 days, times: 5 }
    - { take: ash, at: 50 weeks, every: 10 days, times: 6 }
    - { take: hunger, at: 60 weeks, every: 1 week, times: 6 }
    - { take: lotus, at: 70 weeks, every: 1 week, times: 4 }

figures:
  cost of being green: groups.recruits.dosing.addictions - groups.veterans.dosing.addictions

expect:
  dosing.addicted.qat: 10%..25%
  dosing.addicted.glim: 10%..25%
  dosing.addicted.dreamleaf: 10%..25%
  dosing.addicted.poppy: 20%..40%
  dosing.addicted.ember: 20%..40%
  dosing.addicted.ash: 20%..40%
  dosing.addicted.hunger: 50%..70%
  dosing.addicted.lotus: 50%..70%
  groups.veterans.dosing.addictions: ..0.5 # most veterans come through clean
  figures.cost of being green: 3..5

observed:
  groups.recruits.dosing.addicted.qat: 4 of 12
  groups.recruits.dosing.addicted.poppy: 7 of 12
  groups.veterans.dosing.addictions: [0, 1, 0, 0, 1]
