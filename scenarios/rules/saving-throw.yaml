# A saving throw: before a risky dose is rolled, d20 plus will against a target that rises with the dose's level.
# To use it, put "extends: saving-throw.yaml" in a scenario with dosing. Its numbers are ours, not the rulebook's.
house:
  numbers:
    will: { assumed: 2, range: -5..10, about: What the character adds to the save. }
    save_target: { assumed: 10, range: 0..20, about: The save must reach this plus the dose's level. }
  tracks:
    saves: 0
  on:
    dose/save: |
      if chance > 0 and not addicted and d20 + will >= save_target + level:
        set chance to 0
        add 1 to saves
