import type { Grid } from '../../sim/toolkit/grid.ts';

/** Text follows the size of a cell, but stays legible on a phone and modest on a tiny board. CSS pixels. */
const MIN_TEXT_PX = 10;
const MAX_TEXT_PX = 14;
/** The least room for a border that must be read, in CSS pixels. */
const MIN_MARGIN_PX = 6;

export interface Box {
  /** In CSS pixels. */
  width: number;
  height: number;
  pixelRatio: number;
}

/** In the screen's own pixels. All are whole, so that cells are square and sharp. */
export interface Layout {
  width: number;
  height: number;
  /** Around the cells, on every side. */
  margin: number;
  cellPx: number;
  textPx: number;
}

/** The largest board that fits the box. With `unitPx` a cell is a whole multiple of that, if one fits. */
export function layOut(grid: Grid, box: Box, marginCells: number, unitPx?: number): Layout {
  const { pixelRatio } = box;
  // A margin of whole cells is made of cells; any other is a border.
  const leastMargin = marginCells % 1 ? Math.round(MIN_MARGIN_PX * pixelRatio) : 0;
  const fit = (side: number, cells: number): number =>
    Math.min((side * pixelRatio) / (cells + 2 * marginCells), (side * pixelRatio - 2 * leastMargin) / cells);
  const room = Math.min(fit(box.width, grid.width), fit(box.height, grid.height));
  const unit = (unitPx ?? Infinity) * pixelRatio;
  const cellPx = Math.max(1, Math.floor(room >= unit ? Math.floor(room / unit) * unit : room));
  const margin = Math.max(leastMargin, Math.floor(cellPx * marginCells));
  return {
    width: grid.width * cellPx + 2 * margin,
    height: grid.height * cellPx + 2 * margin,
    margin,
    cellPx,
    textPx: Math.round(Math.max(MIN_TEXT_PX * pixelRatio, Math.min(cellPx * 0.42, MAX_TEXT_PX * pixelRatio))),
  };
}
