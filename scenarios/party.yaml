# Who in the party is at risk tonight, and who would be if they all took hunger weekly for a month?
# The party, the substances and the dose log are spreadsheets. All but hunger's figures are invented.
# Try: athanor risk scenarios/party.yaml
title: The party's habits
today: 2026-03-14

tables:
  substances: tables/substances.csv
  party: tables/party.csv
  history: tables/doses.csv

dosing:
  schedule:
    - { take: hunger, every: 1 week, times: 4 }

expect:
  variants.Jake.dosing.addicted.hunger: 85%..
