// The life of house.yaml with no interpreter and no tallies, on dice as costly as the simulator's. Prints the mean of collapses.
const GRIT = 11;
const DAYS = 100;

function fraction(position) {
  const once = Math.imul(position ^ (position >>> 16), 0x21f0aaad);
  return (Math.imul(once ^ (once >>> 15), 0x735a2d97) >>> 0) / 0x1_0000_0000;
}

function collapsesOf(character) {
  const start = Math.imul(character, 0x2545f491);
  const luck = (day, draw) => fraction((start + Math.imul(5 * day + draw, 0x9e3779b9)) | 0);
  const d6 = (day, draw) => 1 + ((6 * luck(day, draw)) | 0);
  let weariness = 0;
  let collapses = 0;
  for (let day = 0; day < DAYS; day++) {
    const total = d6(day, 0) + d6(day, 1) + d6(day, 2) - (weariness >> 2);
    if (total <= 5) weariness = Math.min(20, weariness + d6(day, 3));
    else if (total <= GRIT) weariness = Math.min(20, weariness + 1);
    else weariness = Math.max(0, weariness - 2);
    if (weariness >= 12 && luck(day, 4) < 0.25) {
      collapses++;
      weariness = 0;
    }
  }
  return collapses;
}

const characters = Number(process.argv[2]);
let all = 0;
for (let character = 0; character < characters; character++) all += collapsesOf(character);
console.log(all / characters);
