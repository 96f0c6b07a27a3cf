// Block Kit's buttons, pickers and text boxes.

import { h, iconButton, isWebUrl, uniqueId } from "./dom.js";
import { textObject } from "./text.js";

/** A control that tells the app as soon as it is used. `send` takes the choice, if the control makes one. */
export function liveControl(element, viewer, send) {
  const isConfirmed = () => !element.confirm || confirmation(element.confirm, viewer);
  if (element.type !== "button") {
    const picker = field(element, viewer, { "aria-label": element.placeholder?.text ?? "Choose" });
    picker.addEventListener("change", async () => (await isConfirmed()) && send(valueOf(picker)));
    return picker;
  }
  const button = h(
    "button",
    { type: "button", class: `button ${element.style ?? ""}`, "aria-label": element.accessibility_label },
    textObject(element.text, viewer),
  );
  button.addEventListener("click", async () => {
    if (button.ariaBusy || !(await isConfirmed())) return;
    if (isWebUrl(element.url)) window.open(element.url, "_blank", "noopener,noreferrer");
    button.ariaBusy = "true";
    await send();
    button.ariaBusy = null;
  });
  return button;
}

export function field(element, viewer, naming) {
  const placeholder = element.placeholder?.text;
  const shared = { class: "field", autofocus: element.focus_on_load, ...naming };
  const isInitial = (option) => option.value === element.initial_option?.value;
  switch (element.type) {
    case "plain_text_input":
      return element.multiline
        ? h("textarea", { ...shared, placeholder, rows: 3 }, element.initial_value)
        : h("input", { ...shared, placeholder, type: "text", value: element.initial_value });
    case "datepicker":
      return h("input", { ...shared, type: "date", value: element.initial_date });
    case "timepicker":
      return h("input", { ...shared, type: "time", value: element.initial_time });
    case "static_select":
      return h(
        "select",
        shared,
        h("option", { value: "", hidden: true }, placeholder ?? "Select an item"),
        element.options.map((option) =>
          h("option", { value: option.value, selected: isInitial(option) }, option.text.text),
        ),
      );
    case "radio_buttons": {
      const name = uniqueId();
      const radio = (option) =>
        h(
          "label",
          {},
          h("input", { type: "radio", name, value: option.value, checked: isInitial(option) }),
          textObject(option.text, viewer),
          option.description && h("small", {}, textObject(option.description, viewer)),
        );
      return h("div", { ...naming, class: "field radios", role: "radiogroup" }, element.options.map(radio));
    }
  }
}

export function valueOf(control) {
  return (control.matches(".radios") ? control.querySelector(":checked")?.value : control.value) ?? "";
}

/** The frame that a confirmation and a modal share. */
export function dialogParts(dialog, title, body, buttons) {
  const id = uniqueId();
  dialog.setAttribute("aria-labelledby", id);
  const closer = iconButton("close", "Close", () => dialog.close());
  return [h("header", {}, h("h2", { id }, title), closer), body, h("footer", {}, buttons)];
}

function confirmation({ title, text, confirm, deny, style }, viewer) {
  const dialog = h("dialog", { role: "alertdialog" });
  const buttons = [
    h("button", { class: "button", autofocus: true, onclick: () => dialog.close() }, deny.text),
    h("button", { class: `button ${style ?? "primary"}`, onclick: () => dialog.close("yes") }, confirm.text),
  ];
  dialog.append(...dialogParts(dialog, title.text, h("div", { class: "blocks" }, textObject(text, viewer)), buttons));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
