// The element's style sheet.
import elementStyles from "./element.css";
import exerciseStyles from "./exercise/exercise.css";
import { WIDE_FROM } from "./metrics.ts";
import noticeStyles from "./notice.css";
import panelStyles from "./panels/panels.css";
import questionStyles from "./question/question.css";
import standInStyles from "./stand-in.css";
import tableStyles from "./table/table-panel.css";

const WIDE_STAND_IN = `@container (width >= ${WIDE_FROM}px){.stand-in>div{--height:var(--wide)}}`;
const RULES = [
  elementStyles,
  standInStyles,
  WIDE_STAND_IN,
  noticeStyles,
  panelStyles,
  tableStyles,
  questionStyles,
  exerciseStyles,
].join("");

const sheets = new WeakMap<Window, CSSStyleSheet>();

/** A sheet works only in the window that made it, so a figure that is moved to another needs that window's. */
export function styleSheetOf(view: typeof window): CSSStyleSheet {
  let sheet = sheets.get(view);
  if (!sheet) {
    sheet = new view.CSSStyleSheet();
    sheet.replaceSync(RULES);
    sheets.set(view, sheet);
  }
  return sheet;
}
