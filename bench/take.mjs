// Takes one figure of one job for run.mjs, and prints it.
const [file, name, side] = process.argv.slice(2);
const job = (await import(file)).default.find((one) => one.name === name);
console.log(String(await (side === 'against' ? job.against : job).measure.take()));
