// What an app shows outside messages: a person's Home tab, and their modal.

import { enteredIn, showBlocks, showErrors } from "./blocks.js";
import { dialogParts } from "./controls.js";
import { h } from "./dom.js";
import { act, state } from "./server.js";

export class Home {
  constructor(viewer, perform) {
    Object.assign(this, { viewer, perform });
    this.blocks = h("div", { class: "blocks" });
    this.empty = h("p", { class: "nothing" }, "Nothing has been published here yet.");
    this.element = h("div", { class: "scroller home", tabindex: 0 }, this.blocks, this.empty);
  }

  resume() {
    this.perform({ act: "open_home" });
  }

  update() {
    const view = state.homes[this.viewer.id];
    this.empty.hidden = Boolean(view);
    showBlocks(this.blocks, view?.blocks ?? [], this.viewer, (control) =>
      this.perform({ act: "click", on: "home", values: enteredIn(this.blocks), ...control }),
    );
  }
}

export class Modal {
  #hash;

  constructor(viewer, viewId) {
    Object.assign(this, { viewer, viewId });
    this.blocks = h("div", { class: "blocks", tabindex: -1 });
    this.failure = h("p", { class: "error", role: "alert" });
    this.form = h("form", { novalidate: true, onsubmit: (event) => this.#submit(event) });
    this.dialog = h("dialog", { onclose: () => this.#onClose() }, this.form);
    document.body.append(this.dialog);
  }

  update({ view, errors }) {
    showBlocks(this.blocks, view.blocks, this.viewer, (control) =>
      this.#act({ act: "click", on: "modal", ...control }),
    );
    showErrors(this.blocks, errors);
    if (view.hash === this.#hash) return;
    const buttons = [
      this.failure,
      h("button", { type: "button", class: "button", onclick: () => this.dialog.close() }, view.close?.text ?? "Close"),
      view.submit && h("button", { class: "button primary" }, view.submit.text),
    ];
    const focused = this.blocks.contains(document.activeElement) && document.activeElement;
    this.form.replaceChildren(...dialogParts(this.dialog, view.title.text, this.blocks, buttons));
    if (!this.#hash) this.dialog.showModal();
    this.#hash = view.hash;
    const first = this.blocks.querySelector("[autofocus]") ?? this.blocks.querySelector("input, textarea, select");
    (focused || first || this.blocks).focus();
  }

  close() {
    this.dialog.close();
  }

  #onClose() {
    this.dialog.remove();
    if (state.modals[this.viewer.id]?.view.id === this.viewId) this.#act({ act: "close_modal" });
  }

  async #submit(event) {
    event.preventDefault();
    if (this.form.ariaBusy) return;
    this.form.ariaBusy = "true";
    await this.#act({ act: "submit" });
    this.form.ariaBusy = null;
  }

  async #act(fields) {
    this.failure.textContent = "";
    try {
      await act({ user: this.viewer.id, values: enteredIn(this.blocks), ...fields });
    } catch (error) {
      this.failure.textContent = error.message;
    }
  }
}
