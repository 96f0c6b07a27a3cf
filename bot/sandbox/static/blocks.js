// Block Kit's blocks. The server has already refused whatever is not drawn here.

import { field, liveControl, valueOf } from "./controls.js";
import { h, reconcile, uniqueId } from "./dom.js";
import { richText, textObject } from "./text.js";

/** Show blocks in `parent`. `onAction` gets the block_id, the action_id and the choice of a control that is used. */
export function showBlocks(parent, blocks, viewer, onAction) {
  reconcile(
    parent,
    blocks,
    (block) => block.block_id,
    (block) => draw(block, viewer, onAction),
  );
  return parent;
}

/** What has been entered into the input blocks under `parent`, by block_id. */
export function enteredIn(parent) {
  const inputs = [...parent.querySelectorAll(".input")];
  return Object.fromEntries(inputs.map((input) => [input.dataset.block, valueOf(input.querySelector(".field"))]));
}

export function showErrors(parent, errors) {
  for (const input of parent.querySelectorAll(".input")) {
    const error = Object.hasOwn(errors, input.dataset.block) ? errors[input.dataset.block] : "";
    const note = input.querySelector(".error");
    if (note.textContent !== error) note.textContent = error;
    input.querySelector(".field").ariaInvalid = error ? "true" : null;
  }
}

function draw(block, viewer, onAction) {
  const text = (object) => object && textObject(object, viewer);
  const element = (each) => {
    if (each.type === "image") return image(each);
    if (each.type === "mrkdwn" || each.type === "plain_text") return text(each);
    const ids = { block_id: block.block_id, action_id: each.action_id };
    return liveControl(each, viewer, (choice) => onAction({ ...ids, choice }));
  };
  switch (block.type) {
    case "header":
      return h("h3", { class: "header" }, text(block.text));
    case "section": {
      const fields = block.fields && h("div", { class: "fields" }, block.fields.map(text));
      const accessory = block.accessory && element(block.accessory);
      return h("div", { class: "section" }, h("div", { class: "section-body" }, text(block.text), fields), accessory);
    }
    case "context":
    case "actions":
      return h("div", { class: block.type }, block.elements.map(element));
    case "divider":
      return h("hr");
    case "image":
      return h("figure", {}, block.title && h("figcaption", {}, text(block.title)), image(block));
    case "rich_text":
      return h("div", { class: "text" }, block.elements.map(richText));
    case "input":
      return input(block, viewer);
  }
}

function image({ image_url: src, alt_text: alt }) {
  return h("img", { referrerpolicy: "no-referrer", alt, src });
}

function input(block, viewer) {
  const [id, labelId, noteId] = [uniqueId(), uniqueId(), uniqueId()];
  const naming = {
    id,
    "aria-labelledby": labelId,
    "aria-describedby": noteId,
    "aria-required": String(!block.optional),
  };
  return h(
    "div",
    { class: "input", "data-block": block.block_id },
    h("label", { id: labelId, for: id }, block.label.text, block.optional && h("small", {}, " (optional)")),
    field(block.element, viewer, naming),
    h("div", { id: noteId }, h("p", { class: "error", role: "alert" }), block.hint && h("small", {}, block.hint.text)),
  );
}
