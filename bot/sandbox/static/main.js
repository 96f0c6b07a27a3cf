import { Pane } from "./pane.js";
import { state, watch } from "./server.js";

const main = document.querySelector("main");
const status = document.querySelector("#status");
const sideButtons = document.querySelectorAll("[data-side]");
const panes = [];

function start() {
  document.title = `${state.app.name} sandbox`;
  document.querySelector("#app-name").textContent = state.app.name;
  document.querySelector("#app-description").textContent = state.app.description;
  panes.push(
    new Pane({ side: "renter", title: "Renter", people: state.renters }),
    new Pane({ side: "staff", title: "Staff", people: state.staff }),
  );
  main.append(...panes.map((pane) => pane.element));
}

function showStatus(text, isGood) {
  if (status.textContent !== text) status.textContent = text;
  status.classList.toggle("good", isGood);
}

function update() {
  for (const pane of panes) pane.update();
}

for (const button of sideButtons) {
  button.addEventListener("click", () => {
    for (const each of sideButtons) each.ariaPressed = String(each === button);
    main.dataset.shown = button.dataset.side;
    update();
  });
}

watch(
  () => {
    if (!panes.length) start();
    showStatus(state.connected ? "Bot connected" : "Bot offline", state.connected);
    update();
  },
  () => showStatus("Sandbox stopped", false),
);
