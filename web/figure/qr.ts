import { encode } from "uqr";
import { make } from "./dom.ts";

/** The most bytes that a QR code holds. */
const CAPACITY = 2953;
/** Comparing the eight masks would hold up the page beyond this length. Any of them makes a valid code. */
const LONGEST_TO_TUNE = 500;

/** A code for `link`, which fills the screen when pressed; or a line that says why there is none. */
export function qrCode(link: string): HTMLElement {
  if (new TextEncoder().encode(link).length > CAPACITY) return make("p", {}, "This link is too long for a QR code.");
  const { data, size } = encode(link, { ecc: "L", border: 4, maskPattern: link.length > LONGEST_TO_TUNE ? 2 : -1 });
  const draw = (): HTMLCanvasElement => {
    const canvas = make("canvas", { width: size, height: size, role: "img", ariaLabel: "QR code of the link" });
    const pixels = new ImageData(size, size);
    const colors = new Uint32Array(pixels.data.buffer);
    data.forEach((row, y) => row.forEach((dark, x) => (colors[y * size + x] = dark ? 0xff000000 : 0xffffffff)));
    canvas.getContext("2d")?.putImageData(pixels, 0, 0);
    return canvas;
  };
  const close = make("button", { type: "button" }, "Close");
  const dialog = make("dialog", { ariaLabel: "QR code", onclick: () => dialog.close() }, draw(), close);
  const enlarge = make("button", { type: "button", onclick: () => dialog.showModal() }, draw(), "Enlarge");
  return make("div", { className: "qr" }, enlarge, dialog);
}
