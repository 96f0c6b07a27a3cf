// One message: who wrote it and when, its content, its files and its thread.

import { showBlocks } from "./blocks.js";
import { clock } from "./dates.js";
import { h, icon, iconButton } from "./dom.js";
import { state } from "./server.js";
import { mrkdwn } from "./text.js";

export function avatar(userId) {
  const tone = [...state.renters, ...state.staff].findIndex((person) => person.id === userId);
  return h("span", { class: "avatar", "data-tone": tone, "aria-hidden": "true" }, [...state.names[userId]][0]);
}

export function logo() {
  return h("img", { class: "avatar", src: "/static/logo.svg", alt: "" });
}

/** Without `onThread`, the message offers no way into a thread: it is already in one. */
export function drawMessage(message, viewer, { onAction, onThread }) {
  const sent = new Date(message.ts * 1000);
  const openThread = onThread && !message.ephemeral && (() => onThread(message.thread_ts ?? message.ts));
  const byline = h(
    "header",
    {},
    h("strong", {}, state.names[message.user]),
    message.bot_id && h("span", { class: "badge" }, "APP"),
    h("time", { datetime: sent.toISOString() }, clock(sent, viewer)),
    message.ephemeral && h("span", { class: "private" }, icon("eye"), "Only visible to you"),
  );
  const content = message.blocks
    ? showBlocks(h("div", { class: "blocks" }), message.blocks, viewer, onAction)
    : mrkdwn(message.text, viewer);
  const replies = `${message.reply_count} ${message.reply_count === 1 ? "reply" : "replies"}`;
  return h(
    "article",
    { class: message.ephemeral ? "message ephemeral" : "message" },
    message.bot_id ? logo() : avatar(message.user),
    h(
      "div",
      { class: "message-body" },
      byline,
      content,
      message.files?.map(fileCard),
      openThread &&
        message.reply_count > 0 &&
        h("button", { type: "button", class: "replies", onclick: openThread }, icon("reply"), replies),
    ),
    openThread && iconButton("reply", "Reply in thread", openThread),
  );
}

function fileCard(file) {
  const size = file.size < 1024 ? `${file.size} bytes` : `${Math.round(file.size / 1024).toLocaleString("en")} KB`;
  return h(
    "a",
    { class: "file", href: `/page/files/${file.id}`, download: file.name },
    icon("file"),
    h("span", {}, h("strong", {}, file.title), h("small", {}, `${file.filetype.toUpperCase() || "File"} · ${size}`)),
  );
}
