/** The package has no types of its own. */
declare module 'jstat' {
  const jStat: { studentt: { inv(share: number, freedom: number): number } };
  export default jStat;
}
