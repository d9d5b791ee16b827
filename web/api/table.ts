import type { Call } from "../bridge/calls.ts";
import { withTable } from "../bridge/table-reader.ts";
import type { TableData, TableFormat, TableSource } from "../bridge/table-types.ts";

export interface ReadTableOptions extends TableFormat {
  /** The name of the column to predict. By default, the last column of numbers that holds no years or codes. */
  target?: string;
  /** The names of the columns to predict it from. By default, every useful column of numbers or categories. */
  columns?: readonly string[];
  /** More cells to treat as missing, such as -200 or "absent". */
  missing?: readonly (number | string)[];
  /**
   * What to do with a gap in a feature: drop its row, or fill it, with the median or as a category of its own. By
   * default rows are dropped while that loses under a twentieth of them.
   */
  gaps?: "drop" | "fill";
  /** The class for which `y` is 1. By default, the alphabetically later of two words; more than two need it. */
  positive?: string | number;
}

export interface TableCalls {
  /** Reads a CSV or tab-separated table. An ambiguous file throws an Error that names the row, column and cause. */
  readTable(bytes: TableSource, options?: ReadTableOptions): TableData;
}

const OPTIONS = ["target", "columns", "missing", "gaps", "positive", "separator", "decimal", "header", "encoding"];

export function tableCalls(call: Call): TableCalls {
  return {
    readTable(bytes, options = {}) {
      if (typeof options !== "object" || options === null) throw new Error("options must be an object: {target}");
      const unknown = Object.keys(options).find((key) => !OPTIONS.includes(key));
      if (unknown) throw new Error(`${unknown} is not an option here; the options are ${OPTIONS.join(", ")}`);
      const { target, columns, gaps, positive } = options;
      const missing = ArrayBuffer.isView(options.missing) ? Array.from(options.missing) : options.missing;
      return withTable(call, bytes, options, (table) =>
        call("selectTable", { table, target, columns, missing, gaps, positive }),
      );
    },
  };
}
