import type { Controller } from "./controller.ts";
import { beside } from "./engine.ts";
import type { WrittenLink } from "./types.ts";

export const TABLE_INSIDE = "This link holds your table, so anyone who gets the link can read it.";
export const TABLE_TOO_LARGE =
  "Your table is too large for a link. Save a preset file, which holds it, and share that.";

/** A link to embed.html, beside the script. */
export function embedLink({ model, host, hideList }: Controller, hide = hideList): WrittenLink {
  return model.call("link.write", { page: beside("embed.html"), hide, theme: host.getAttribute("theme") ?? "" });
}

/** In the lesson, a link to this place in it; anywhere else, one to embed.html. */
export function ownLink(controller: Controller): WrittenLink {
  if (document.documentElement.dataset.reglab !== "lesson") return embedLink(controller);
  return controller.model.call("link.write", { page: location.href.split("#")[0], section: controller.host.id });
}
