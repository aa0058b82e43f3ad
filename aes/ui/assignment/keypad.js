// Type a mark as it is written. Streamlit's own shortcuts are single keys other than C, so with them
// "12" would give 1 to this essay and 2 to the next.
(() => {
  if (window.secondReaderKeypad) return;
  window.secondReaderKeypad = true;

  const PAUSE_MS = 500; // keys that follow a mark sooner than this were not meant for the next essay
  const ACCEPT_KEY = "y";
  const MOVING_KEYS = "npz"; // next, previous, undo
  let lastKeyAt = -Infinity;

  const keypad = () => document.querySelector(".st-key-keypad");
  const written = (button) => button.textContent.replaceAll("\u2060", "").trim().toLowerCase();
  const swallow = (event) => (event.preventDefault(), event.stopImmediatePropagation());

  function onKey(event) {
    const pad = keypad();
    const elsewhere = event.target.closest("input:not([type=radio], [type=checkbox]), textarea, [role=dialog]");
    if (!pad || elsewhere || event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift") return;
    const key = event.key.toLowerCase().replace(",", ".");
    const box = pad.querySelector("input");
    const buttons = box ? [] : [...pad.querySelectorAll("button")];
    const before = pad.dataset.typed ?? "";
    delete pad.dataset.typed;

    if (key.length === 1 && !MOVING_KEYS.includes(key) && event.timeStamp - lastKeyAt < PAUSE_MS) {
      lastKeyAt = event.timeStamp;
      return swallow(event);
    }
    if (box && /^\d$/.test(key)) return box.focus();
    const typed = key === "enter" ? before : before + key;
    const possible = typed ? buttons.filter((button) => written(button).startsWith(typed)) : [];
    // Within a mark such as "Not yet", the key is only a letter.
    if (key === ACCEPT_KEY && !possible.length) lastKeyAt = event.timeStamp;
    if (event.repeat && (possible.length || key === ACCEPT_KEY)) return swallow(event);
    if (!possible.length) return;

    swallow(event);
    const exact = possible.find((button) => written(button) === typed);
    if (exact && (possible.length === 1 || key === "enter")) {
      lastKeyAt = event.timeStamp;
      exact.click();
    } else {
      pad.dataset.typed = typed;
    }
  }

  function onClick(event) {
    delete keypad()?.dataset.typed;
    // The next essay can be up before the second half of a double click.
    if (event.detail > 1 && event.target.closest(".st-key-keypad button, .st-key-accept button")) swallow(event);
  }

  window.addEventListener("keydown", onKey, true);
  window.addEventListener("click", onClick, true);
})();
