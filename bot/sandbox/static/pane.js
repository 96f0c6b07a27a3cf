// One side of the page: the renters' or the staff's. It shows one person's Slack at a time.

import { Conversation } from "./conversation.js";
import { h, icon, iconButton, uniqueId } from "./dom.js";
import { avatar, logo } from "./message.js";
import { act, state } from "./server.js";
import { Home, Modal } from "./views.js";

const NOTICE_MS = 6000;
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

export class Pane {
  // Every screen that was visited is kept, and with it its scroll position and its draft.
  #screens = new Map();
  #screen;
  #modal;
  #noticeTimer;

  constructor({ side, title, people }) {
    this.isStaff = side === "staff";
    this.viewer = people[0];
    this.tab = this.isStaff ? "channel" : "dm";
    this.people = people.map((person) => [person, this.#personButton(person)]);
    this.tabs = this.#tabLabels().map(([tab, ...label]) => [tab, this.#tabButton(tab, label)]);
    this.panel = h("div", { class: "panel", role: "tabpanel" });
    this.notice = h("p", { class: "notice", role: "alert" });
    const buttons = (pairs) => pairs.map(([, button]) => button);
    this.element = h(
      "section",
      { class: `pane ${side}`, "aria-label": title },
      h(
        "header",
        { class: "pane-head" },
        h("h2", {}, title),
        h("div", { class: "tabs", role: "tablist", onkeydown: (event) => this.#onArrow(event) }, buttons(this.tabs)),
        h("div", { class: "people", role: "group", "aria-label": "Act as" }, buttons(this.people)),
      ),
      this.panel,
      this.notice,
    );
  }

  update() {
    for (const [person, button] of this.people) button.ariaPressed = String(person === this.viewer);
    for (const [tab, button] of this.tabs) {
      button.ariaSelected = String(tab === this.tab);
      button.tabIndex = tab === this.tab ? 0 : -1;
      if (tab === this.tab) this.panel.setAttribute("aria-labelledby", button.id);
    }
    const key = [this.viewer.id, this.tab, this.thread].join();
    if (!this.#screens.has(key)) this.#screens.set(key, this.#newScreen());
    if (this.#screen !== this.#screens.get(key)) {
      this.#screen = this.#screens.get(key);
      this.panel.replaceChildren(this.#screen.element);
      this.#screen.resume();
    }
    this.#screen.update();
    this.#updateModal();
  }

  #go(changes) {
    Object.assign(this, { thread: undefined }, changes);
    this.update();
  }

  #tabLabels() {
    return [
      this.isStaff && ["channel", icon("lock"), state.names[state.staffChannel]],
      ["dm", "Messages"],
      state.app.hasHome && ["home", "Home"],
    ].filter(Boolean);
  }

  #tabButton(tab, label) {
    return h("button", { type: "button", role: "tab", id: uniqueId(), onclick: () => this.#go({ tab }) }, label);
  }

  #personButton(person) {
    const onclick = () => this.#go({ viewer: person });
    return h("button", { type: "button", title: person.tz, onclick }, avatar(person.id), person.name);
  }

  #onArrow(event) {
    if (!ARROWS[event.key]) return;
    const index = this.tabs.findIndex(([tab]) => tab === this.tab) + ARROWS[event.key];
    const [tab, button] = this.tabs.at(index % this.tabs.length);
    this.#go({ tab });
    button.focus();
  }

  #newScreen() {
    const { viewer, thread } = this;
    const perform = (fields, file) => this.#perform({ user: viewer.id, ...fields }, file);
    if (this.tab === "home") return new Home(viewer, perform);
    const shared = { viewer, perform, channel: this.tab === "channel" ? state.staffChannel : viewer.dm };
    const turnTo = (ts) => {
      this.#go({ thread: ts });
      this.panel.querySelector("textarea").focus();
    };
    if (thread) {
      const intro = h(
        "div",
        { class: "thread-bar" },
        iconButton("back", "Close the thread", () => turnTo()),
        "Thread",
      );
      return new Conversation({ ...shared, thread, intro, label: "Thread", prompt: "Reply…" });
    }
    const suggestions = state.suggestions.filter((text) => text.startsWith("/") === this.isStaff);
    return new Conversation({ ...shared, ...this.#wording(), suggestions, onThread: turnTo });
  }

  #wording() {
    const intro = (mark, name, text) => h("div", { class: "intro" }, mark, h("h3", {}, name), h("p", {}, text));
    const app = state.app.name;
    if (this.tab === "dm") {
      const text = `You are ${this.viewer.name}, in a direct message with the bot. Write below to begin.`;
      return { label: `Messages with ${app}`, prompt: `Message ${app}`, intro: intro(logo(), app, text) };
    }
    const name = state.names[state.staffChannel];
    const text = "The private staff channel. Renters’ requests arrive here for a decision.";
    return {
      label: name,
      prompt: [`Message #${name}`, ...state.commands].join(", or type "),
      intro: intro(h("span", { class: "avatar" }, icon("lock")), name, text),
    };
  }

  async #perform(fields, file) {
    try {
      await act(fields, file);
      return true;
    } catch (error) {
      this.notice.textContent = error.message;
      clearTimeout(this.#noticeTimer);
      this.#noticeTimer = setTimeout(() => this.notice.replaceChildren(), NOTICE_MS);
      return false;
    }
  }

  #updateModal() {
    const modal = state.modals[this.viewer.id];
    if (this.#modal?.viewId !== modal?.view.id) {
      this.#modal?.close();
      this.#modal = modal && new Modal(this.viewer, modal.view.id);
    }
    this.#modal?.update(modal);
  }
}
