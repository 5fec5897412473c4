version: 1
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
