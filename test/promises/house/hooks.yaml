duration: 4 weeks
market: { purse: 5000 }
dosing:
  fatigue: 5
  substances: { qat: { level: 2, force: 2 } }
  schedule: [{ take: qat, every: 1 week }]
brewing:
  int: 2
  spirit: 30
  formulas:
    healing: { principle: white, base: white wine, natural: yarrow, unnatural: linen, preternatural: troll blood, reagent: salt }
  schedule: [{ brew: healing, every: 1 week }]
casting:
  skill: 12
  spells: { zap: { college: fire, cost: 1, prerequisites: 0 } }
  schedule: [{ cast: zap, every: 1 week }]
house:
  tracks: { doses: { per: substance }, cures: 0, potions: 0, spells: 0 }
  rules:
    check: |
      if addicted and addicted("qat") and doses("qat") > 0: do mend after 1 hour
    mend: |
      cure
      cure "qat"
    live: |
      add 1 to fatigue
      add 1 to int
      add 1 to spirit
      add 1 to skill
      add 1 to energy
      add 1 to purse
      take "qat"
  schedule:
    - { do: check, for_each: substance, every: 1 day }
    - { do: live, at: 1 day }
  on:
    dose: |
      if substance = "qat" and force + points + gap_days > -100: add 1 to doses
      set level to level + 1
    dose/sure: set chance to chance + 1
    addiction: |
      if doses = 1: take
    cure: add 1 to cures
    brew: set blocked to formula != "healing"
    potion_roll: set bonus to (formula = "healing") + (reagent = "salt") + (fidelity = "exact")
    potion_used: add passed + natural + took_effect + potency to potions
    spell_roll: set bonus to (spell = "zap") + (college = "fire") - missing
    spell_cast: add success + critical_success + critical_failure to spells
