// A DM, a channel or a thread, as one person sees it.

import { composer } from "./composer.js";
import { h, icon, reconcile } from "./dom.js";
import { drawMessage } from "./message.js";
import { state } from "./server.js";

const NEAR_END = 48;

export class Conversation {
  #scrollTop = 0;
  // Whether a new message should scroll into view. Not while the person is reading further up.
  #following = true;
  #newest = "";

  /** `intro` leads the messages. `perform(fields, file)` acts as the viewer and resolves to whether it worked. */
  constructor({ viewer, channel, thread, label, prompt, intro, suggestions = [], perform, onThread }) {
    Object.assign(this, { viewer, channel, thread, perform, onThread });
    this.list = h("div", { role: "log", "aria-label": label });
    this.scroller = h(
      "div",
      { class: "scroller feed", tabindex: 0, onscroll: () => this.#onScroll() },
      intro,
      this.list,
    );
    this.jump = h(
      "button",
      { type: "button", class: "jump", hidden: true, onclick: () => this.#reveal() },
      icon("down"),
      "New messages",
    );
    const onSend = (text, file) => {
      const isCommand = !file && !thread && /^\/\w/.test(text);
      return this.#act({ act: isCommand ? "command" : "say", thread, text }, file);
    };
    this.element = h(
      "div",
      { class: "screen" },
      this.scroller,
      h("div", { class: "jump-anchor" }, this.jump),
      composer({ label: prompt, suggestions, onSend }),
    );
  }

  /** Leaving the document resets an element's scroll position. */
  resume() {
    this.scroller.scrollTop = this.#scrollTop;
  }

  update() {
    const messages = this.#messages();
    reconcile(
      this.list,
      messages,
      (message) => message.ts,
      (message) =>
        drawMessage(message, this.viewer, {
          onAction: (control) => this.#act({ act: "click", on: "message", ts: message.ts, ...control }),
          onThread: this.onThread,
        }),
    );
    const newest = messages.at(-1)?.ts ?? "";
    // On a narrow screen the other side isn't laid out, and catches up when it is shown.
    if (newest <= this.#newest || !this.scroller.clientHeight) return;
    this.#newest = newest;
    if (this.#following) this.#reveal();
    else this.jump.hidden = false;
  }

  #messages() {
    const { messages, ephemerals } = state.channels[this.channel];
    const own = (ephemerals[this.viewer.id] ?? []).map((message) => ({ ...message, ephemeral: true }));
    const belongs = ({ ts, thread_ts: parent = ts, subtype }) =>
      this.thread ? parent === this.thread : parent === ts || subtype === "thread_broadcast";
    return [...messages, ...own].filter(belongs).sort((a, b) => (a.ts < b.ts ? -1 : 1));
  }

  #act(fields, file) {
    this.#following = true;
    return this.perform({ channel: this.channel, ...fields }, file);
  }

  /** Scroll to the end, or to the start of the last message if it is too tall to fit. */
  #reveal() {
    this.scroller.scrollTop = this.list.lastElementChild?.offsetTop ?? 0;
    this.#scrollTop = this.scroller.scrollTop;
    this.#following = true;
    this.jump.hidden = true;
  }

  #onScroll() {
    const { scrollTop, scrollHeight, clientHeight } = this.scroller;
    if (scrollTop === this.#scrollTop || !clientHeight) return;
    this.#scrollTop = scrollTop;
    this.#following = scrollHeight - scrollTop - clientHeight < NEAR_END;
    if (this.#following) this.jump.hidden = true;
  }
}
