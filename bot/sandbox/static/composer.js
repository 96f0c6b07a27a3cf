// The box in which a person writes, with its suggestions and its attachment.

import { h, icon, iconButton } from "./dom.js";

// Safari ends a composition before the Enter that ended it arrives, but still gives that key this code.
const IME_KEY_CODE = 229;

/** `onSend(text, file)` resolves to whether the message went. One that didn't goes back into the box. */
export function composer({ label, suggestions, onSend }) {
  const box = h("textarea", { rows: 1, "aria-label": label, placeholder: label, onkeydown, oninput: refresh });
  const picker = h("input", { type: "file", hidden: true, onchange: () => attach(picker.files[0]) });
  const attachment = h("div", { class: "attachment" });
  const sender = h("button", { class: "send", "aria-label": "Send", disabled: true }, icon("send"));
  let file;

  function refresh() {
    sender.disabled = !box.value.trim() && !file;
    box.style.height = "auto";
    if (box.value) box.style.height = `${box.scrollHeight}px`;
  }

  function attach(chosen) {
    file = chosen;
    picker.value = "";
    attachment.replaceChildren();
    if (file)
      attachment.append(
        icon("file"),
        file.name,
        iconButton("close", "Remove the file", () => attach()),
      );
    refresh();
    box.focus();
  }

  function onkeydown(event) {
    // While Chinese is being typed, Enter picks a candidate.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === IME_KEY_CODE) return;
    submit(event);
  }

  async function submit(event) {
    event.preventDefault();
    if (sender.disabled) return;
    const [text, sentFile] = [box.value, file];
    box.value = "";
    attach();
    if (!(await onSend(text, sentFile)) && !box.value) {
      box.value = text;
      attach(sentFile);
    }
  }

  const chip = (text) => h("button", { type: "button", class: "chip", onclick: () => onSend(text) }, text);
  return h(
    "form",
    { class: "composer", onsubmit: submit },
    suggestions.length > 0 &&
      h("div", { class: "chips", role: "group", "aria-label": "Suggestions" }, suggestions.map(chip)),
    attachment,
    h(
      "div",
      { class: "compose-box" },
      iconButton("clip", "Attach a file", () => picker.click()),
      picker,
      box,
      sender,
    ),
  );
}
