/** A table of whole numbers, 0 until set, that grows as needed. It is one block of memory, and so kind to the cache. */
export class Grid {
  private rows = 0;
  private columns = 0;
  private cells = new Int32Array(0);

  get size(): number {
    return this.cells.length;
  }

  at(row: number, column: number): number {
    return row < this.rows && column < this.columns ? this.cells[(Math.imul(row, this.columns) + column) | 0] : 0;
  }

  set(row: number, column: number, value: number): void {
    if (row >= this.rows || column >= this.columns) this.resize(roomFor(row, this.rows), roomFor(column, this.columns));
    this.cells[row * this.columns + column] = value;
  }

  clear(): void {
    this.rows = this.columns = 0;
    this.cells = new Int32Array(0);
  }

  private resize(rows: number, columns: number): void {
    const cells = new Int32Array(rows * columns);
    if (columns === this.columns) cells.set(this.cells);
    else
      for (let row = 0; row < this.rows; row++)
        cells.set(this.cells.subarray(row * this.columns, (row + 1) * this.columns), row * columns);
    this.rows = rows;
    this.columns = columns;
    this.cells = cells;
  }
}

/** The least power of two past the index, unless the size is more already. */
const roomFor = (index: number, size: number): number => Math.max(size, 1 << (32 - Math.clz32(index)));
